load("//tools/bazel:unity.bzl", "unity_test")

unity_test(
    name = "match_test",
    srcs = glob(["*_test.cc"]),
    deps = [
        "//evaluator/match:tournament",
        "//tests/support",
    ],
)
