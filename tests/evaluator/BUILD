load("//tools/bazel:unity.bzl", "unity_test")

cc_binary(
    name = "players/mock_engine",
    testonly = True,
    srcs = ["players/mock_engine.cc"],
    visibility = ["//tests:__subpackages__"],
    deps = ["//engine/rules"],
)

# match/ is a program of its own, so that it is cheap to build with a sanitizer.
unity_test(
    name = "evaluator_test",
    srcs = glob(["**/*_test.cc"]),
    data = [
        ":players/mock_engine",
        "//networks",
    ],
    deps = [
        "//evaluator/analysis",
        "//evaluator/client",
        "//evaluator/match",
        "//tests/base:process_probe",
        "//tests/support",
        "//tests/support:environment",
    ],
)
