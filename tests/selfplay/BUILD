load("//tools/bazel:unity.bzl", "unity_test")

unity_test(
    name = "selfplay_test",
    srcs = glob(["*.cc"]),
    data = ["//tests/data/stored"],
    deps = [
        "//selfplay:caching_evaluator",
        "//selfplay:spool",
        "//selfplay:thinned_starts",
        "//tests/support:fixtures",
    ],
)
