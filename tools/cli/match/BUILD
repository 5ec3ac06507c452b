load("//tools/bazel:unity.bzl", "unity_library")

package(default_visibility = ["//:front_ends"])

unity_library(
    name = "match",
    srcs = [
        "engine.cc",
        "flags.cc",
        "flags.h",
        "judge.cc",
        "match.cc",
        "report.cc",
        "report.h",
        "report_json.cc",
        "setup.cc",
        "setup.h",
        "tune.cc",
    ],
    deps = [
        "//base:stop_signal",
        "//engine/protocol:console",
        "//evaluator/match:explain",
        "//evaluator/match:tournament",
        "//tools/cli:device_option",
        "//trainer/store:run_reader",
        "@conda//:json",
    ],
    alwayslink = True,
)
