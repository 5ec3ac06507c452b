load("//tools/bazel:unity.bzl", "unity_test")

unity_test(
    name = "match_test",
    srcs = glob(["*_test.cc"]),
    data = ["//tests/data/stored"],
    deps = [
        "//evaluator/match:tournament",
        "//networks/ladder",
        "//tests/support",
    ],
)
