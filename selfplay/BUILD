load("//tools/bazel:unity.bzl", "unity_library")

package(default_visibility = ["//:front_ends"])

cc_library(
    name = "caching_evaluator",
    hdrs = ["caching_evaluator.h"],
    deps = ["//engine/network"],
)

cc_library(
    name = "thinned_starts",
    hdrs = ["thinned_starts.h"],
    deps = ["//engine/network"],
)

cc_library(
    name = "self_player",
    srcs = [
        "batch_player.cc",
        "game_in_progress.h",
        "self_player.cc",
    ],
    hdrs = ["self_player.h"],
    deps = [
        ":caching_evaluator",
        ":thinned_starts",
        "//common/openings",
        "//common/run:config",
        "//common/run:game_record",
        "//engine/search",
        "//protos:config",
        "//protos:game",
    ],
)

cc_library(
    name = "spool",
    srcs = ["spool.cc"],
    hdrs = ["spool.h"],
    deps = [
        "//base:format_version",
        "//base/posix:private_folder",
        "//common/run:record_log",
    ],
)

unity_library(
    name = "worker",
    srcs = [
        "network_follower.cc",
        "network_follower.h",
        "uploader.cc",
        "uploader.h",
        "worker.cc",
    ],
    hdrs = ["worker.h"],
    deps = [
        ":self_player",
        ":spool",
        "//base:faults",
        "//common:compute_slots",
        "//common/rpc:trainer_client",
    ],
)
