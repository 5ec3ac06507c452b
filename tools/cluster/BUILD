# `twinzero cluster`.
cc_library(
    name = "cluster",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    visibility = ["//:front_ends"],
    deps = ["//tools/cli/run"],
    alwayslink = True,
)
