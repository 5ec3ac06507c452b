load("//tools/bazel:unity.bzl", "unity_library")

# The commands that make and read runs.
unity_library(
    name = "run",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    visibility = ["//:front_ends"],
    deps = [
        "//base:cores",
        "//base:stop_signal",
        "//base/subprocess",
        "//common:health_server",
        "//selfplay:worker",
        "//tools/bundle",
        "//tools/cli:client_options",
        "//tools/cli:device_option",
        "//tools/cli:shell_word",
        "//tools/dashboard",
        "//tools/insight",
        "//trainer",
        "//trainer/service:metrics",
        "//trainer/store:stored_games",
        "@conda//:json",
    ],
    alwayslink = True,
)
