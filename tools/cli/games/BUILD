cc_library(
    name = "games",
    srcs = ["games.cc"],
    visibility = ["//:front_ends"],
    deps = [
        "//tools/cli:command",
        "//tools/insight:run_record",
    ],
    alwayslink = True,
)
