filegroup(
    name = "networks",
    srcs = glob(["*.safetensors"]),
    visibility = ["//:front_ends"],
)
