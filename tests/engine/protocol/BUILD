load("//tools/bazel:unity.bzl", "unity_test")

unity_test(
    name = "protocol_test",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    data = [
        "//engine/protocol:twinzero-engine",
        "//networks",
        "//networks/ladder:files",
    ],
    deps = [
        "//base/posix:subprocess",
        "//engine/play:time_budget",
        "//engine/protocol",
        "//tests/support",
    ],
)
