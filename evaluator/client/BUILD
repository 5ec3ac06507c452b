load("//tools/bazel:unity.bzl", "unity_library")

unity_library(
    name = "client",
    srcs = [
        "contest.cc",
        "evaluator.cc",
    ],
    hdrs = [
        "contest.h",
        "evaluator.h",
    ],
    visibility = ["//:front_ends"],
    deps = [
        "//base:stop_signal",
        "//base/subprocess",
        "//common:compute_slots",
        "//common:trainer_client",
        "//evaluator/league",
        "//evaluator/match:tournament",
        "//evaluator/players",
    ],
)
