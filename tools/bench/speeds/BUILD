load("//tools/bazel:unity.bzl", "unity_library")

# What `twinzero bench` measures. It spans self-play and the learner, so it can live in neither.
unity_library(
    name = "speeds",
    srcs = glob(["*.cc"]),
    hdrs = ["speeds.h"],
    visibility = ["//:front_ends"],
    deps = [
        "//common/run",
        "//common/run/report",
        "//engine/network/torch:backend",
        "//selfplay:self_player",
        "//trainer/learner",
        "//trainer/replay",
    ],
)
