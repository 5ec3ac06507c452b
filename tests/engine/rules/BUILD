load("//tools/bazel:unity.bzl", "unity_test")

unity_test(
    name = "rules_test",
    srcs = glob(["*_test.cc"]),
    data = ["//tests/data/conformance"],
    deps = ["//tests/support"],
)

cc_test(
    name = "deep_perft_test",
    srcs = ["conformance_test.cc"],
    # The Chess960 table has no deep rows.
    args = ["--gtest_filter=Perft.Chess:Perft.Xiangqi"],
    data = ["//tests/data/conformance"],
    env = {"TWINZERO_DEEP_PERFT": "1"},
    tags = ["manual"],
    deps = ["//tests/support"],
)
