filegroup(
    name = "stored",
    srcs = ["rungs.tsv"] + glob(["v*/**"]),
    visibility = ["//tests:__subpackages__"],
)
