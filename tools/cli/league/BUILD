load("//tools/bazel:unity.bzl", "unity_library")

unity_library(
    name = "league",
    srcs = glob(["*.cc"]),
    visibility = ["//:front_ends"],
    deps = [
        "//common:health_server",
        "//evaluator/client",
        "//evaluator/statistics",
        "//tools/cli:client_options",
        "//tools/cli:device_option",
    ],
    alwayslink = True,
)
