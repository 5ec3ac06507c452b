filegroup(
    name = "stored",
    srcs = glob([
        "*.tsv",
        "v*/**",
    ]),
    visibility = ["//tests:__subpackages__"],
)
