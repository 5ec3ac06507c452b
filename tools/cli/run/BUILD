# The commands that make and read runs.
cc_library(
    name = "run",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    visibility = ["//:front_ends"],
    deps = [
        "//base:stop_signal",
        "//base/subprocess",
        "//common:health_server",
        "//selfplay:worker",
        "//tools/bundle",
        "//tools/cli:client_options",
        "//tools/cli:device_option",
        "//trainer",
        "//trainer/service:metrics",
        "//trainer/store:stored_games",
        "@conda//:httplib",
        "@conda//:json",
    ],
    alwayslink = True,
)
