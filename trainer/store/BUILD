load("//tools/bazel:unity.bzl", "unity_library")

package(default_visibility = [
    "//:front_ends",
    "//trainer:__subpackages__",
])

unity_library(
    name = "store",
    srcs = [
        "catalogue.cc",
        "checkpoint.cc",
        "database.cc",
        "game_index.cc",
        "game_store.cc",
        "live_status.cc",
        "match_log.cc",
    ],
    hdrs = [
        "catalogue.h",
        "checkpoint.h",
        "database.h",
        "game_index.h",
        "game_store.h",
        "live_status.h",
        "match_log.h",
        "run_folder.h",
    ],
    deps = [
        "//common:game_record",
        "//common:record_log",
        "//engine/network:safetensors",
        "//evaluator/league",
        "//protos:game",
        "//protos:live",
        "//trainer/learner:losses",
        "@conda//:sqlite",
    ],
)

cc_library(
    name = "run_reader",
    srcs = ["run_reader.cc"],
    hdrs = [
        "run_reader.h",
        "run_snapshot.h",
    ],
    deps = [
        ":store",
        "//common:config",
        "//evaluator/league",
    ],
)

unity_library(
    name = "stored_games",
    srcs = [
        "stored_games.cc",
        "verify.cc",
    ],
    hdrs = [
        "stored_games.h",
        "verify.h",
    ],
    deps = [
        ":run_reader",
        "//trainer/replay",
    ],
)
