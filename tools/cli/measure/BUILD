load("//tools/bazel:unity.bzl", "unity_library")

# The commands for experiments.
unity_library(
    name = "measure",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    visibility = ["//:front_ends"],
    deps = [
        "//base:cores",
        "//base:stop_signal",
        "//base/subprocess",
        "//evaluator/match:tournament",
        "//selfplay:game_player",
        "//tools/cli:device_option",
        "//trainer/learner",
        "//trainer/replay",
        "//trainer/store:run_reader",
        "@conda//:json",
    ],
    alwayslink = True,
)
