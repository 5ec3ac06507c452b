load("//tools/bazel:unity.bzl", "unity_library")

unity_library(
    name = "players",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//:front_ends",
        "//evaluator:__subpackages__",
    ],
    deps = [
        "//base/subprocess",
        "//engine/network",
        "//engine/protocol:time_budget",
        "//engine/rules",
        "//engine/search",
    ],
)
