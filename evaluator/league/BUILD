load("//tools/bazel:unity.bzl", "unity_library")

# Plays a league's games, for an evaluator or for an export.
unity_library(
    name = "league",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//:front_ends",
        "//dashboard:__pkg__",
        "//evaluator:__subpackages__",
    ],
    deps = [
        "//base:cores",
        "//base:thread_group",
        "//common/rating/league",
        "//common/run",
        "//evaluator/match:tournament",
        "//evaluator/players",
    ],
)
