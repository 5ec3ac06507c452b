cc_test(
    name = "insight_test",
    srcs = ["insight_test.cc"],
    deps = [
        "//tests/support",
        "//tools/insight",
    ],
)
