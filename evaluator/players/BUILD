load("//tools/bazel:unity.bzl", "unity_library")

unity_library(
    name = "players",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//:front_ends",
        "//dashboard:__pkg__",
        "//evaluator:__subpackages__",
    ],
    deps = [
        "//base:awake_stopwatch",
        "//base:clock",
        "//base/posix:subprocess",
        "//common/rating:scale",
        "//common/run:run_generation",
        "//engine/network",
        "//engine/notation",
        "//engine/play",
        "//engine/play:time_budget",
        "//engine/rules",
        "//engine/search",
        "//networks/ladder",
    ],
)
