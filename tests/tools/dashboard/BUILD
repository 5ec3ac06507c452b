cc_test(
    name = "dashboard_test",
    srcs = ["dashboard_test.cc"],
    deps = [
        "//tests/support",
        "//tools/dashboard",
    ],
)
