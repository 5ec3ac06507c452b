load("//tools/bazel:unity.bzl", "unity_library")

package(default_visibility = ["//:front_ends"])

cc_library(
    name = "run_record",
    srcs = ["run_record.cc"],
    hdrs = ["run_record.h"],
    deps = [
        "//common:game_record",
        "//engine/notation",
        "//trainer/store:stored_games",
    ],
)

# What `status` and the dashboard both say of a run.
unity_library(
    name = "insight",
    srcs = [
        "openings.cc",
        "piece_values.cc",
        "run_json.cc",
        "verdict.cc",
    ],
    hdrs = [
        "openings.h",
        "piece_values.h",
        "run_json.h",
        "verdict.h",
    ],
    deps = [
        "//engine/notation",
        "//engine/search",
        "//evaluator/statistics",
        "//trainer/store:stored_games",
        "@conda//:json",
    ],
)
