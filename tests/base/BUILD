load("//tools/bazel:unity.bzl", "unity_test")

cc_library(
    name = "process_probe",
    testonly = True,
    hdrs = ["posix/process_probe.h"],
    visibility = ["//tests:__subpackages__"],
    deps = ["//base/posix:subprocess"],
)

unity_test(
    name = "base_test",
    srcs = glob(
        ["**/*_test.cc"],
        exclude = ["thread_team_test.cc"],
    ),
    deps = [
        ":process_probe",
        "//base:cores",
        "//base:faults",
        "//base:logging",
        "//base:nearest",
        "//base/posix:output_file",
        "//tests/support",
        "//tests/support:environment",
    ],
)

# Apart, so that it is cheap to build with a sanitizer.
cc_test(
    name = "thread_team_test",
    srcs = ["thread_team_test.cc"],
    deps = [
        "//base:thread_team",
        "@conda//:gtest",
    ],
)
