load("//tools/bazel:unity.bzl", "unity_test")

cc_binary(
    name = "faulty_disk.so",
    testonly = True,
    srcs = ["faulty_disk.cc"],
    copts = ["-fPIC"],
    linkopts = ["-ldl"],
    linkshared = True,
)

unity_test(
    name = "end_to_end_test",
    timeout = "long",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = [
            "doors_test.cc",
            "faulty_disk.cc",
        ],
    ),
    data = [
        ":faulty_disk.so",
        "//engine/protocol:twinzero-engine",
        "//networks",
        "//networks/ladder:files",
        "//tests/data/stored",
        "//tools/cli:twinzero",
        "//tools/cli:twinzero-worker",
    ],
    # These tests mostly wait, so several run at once.
    shard_count = 5,
    deps = [
        "//base/posix:subprocess",
        "//common/run",
        "//common/run:record_log",
        "//tests/support:rpc",
        "@conda//:json",
    ],
)

# Apart, because it acts as a second user, and Bazel's sandbox has only one.
unity_test(
    name = "doors_test",
    srcs = [
        "doors_test.cc",
        "programs.h",
        "sockets.cc",
        "sockets.h",
        "test_run.cc",
        "test_run.h",
    ],
    data = [
        "//tests/data/stored",
        "//tools/cli:twinzero",
    ],
    tags = ["no-sandbox"],
    deps = [
        "//base/posix:subprocess",
        "//common/run",
        "//common/run:record_log",
        "//tests/support:rpc",
        "@conda//:json",
    ],
)
