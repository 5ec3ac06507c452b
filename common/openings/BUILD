load("//tools/bazel:unity.bzl", "unity_library")

# Where games start, in matches and in self-play.
unity_library(
    name = "openings",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//:pipeline"],
    deps = [
        "//base:format_version",
        "//engine/notation",
        "//engine/rules",
    ],
)
