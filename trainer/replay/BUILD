load("//tools/bazel:unity.bzl", "unity_library")

package(default_visibility = [
    "//:front_ends",
    "//trainer:__subpackages__",
])

cc_library(
    name = "sample",
    hdrs = ["sample.h"],
    deps = ["//common:game_record"],
)

unity_library(
    name = "replay",
    srcs = [
        "game_checker.cc",
        "window.cc",
    ],
    hdrs = [
        "game_checker.h",
        "window.h",
    ],
    deps = [
        ":sample",
        "//protos:config",
        "//protos:game",
    ],
)
