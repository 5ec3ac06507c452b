load("//tools/bazel:unity.bzl", "unity_library")

package(default_visibility = ["//:pipeline"])

unity_library(
    name = "record_log",
    srcs = [
        "byte_mending.cc",
        "byte_mending.h",
        "record_log.cc",
    ],
    hdrs = ["record_log.h"],
    deps = [
        "//base:format_version",
        "//base/posix:file",
        "@conda//:zstd",
    ],
)

cc_library(
    name = "game_record",
    srcs = ["game_record.cc"],
    hdrs = [
        "game_record.h",
        "losses.h",
        "network_hash.h",
        "sample.h",
    ],
    deps = ["//engine/network"],
)

cc_library(
    name = "run_generation",
    hdrs = ["run_generation.h"],
    deps = ["//base/posix:file"],
)

cc_library(
    name = "settings",
    srcs = ["settings.cc"],
    hdrs = ["settings.h"],
    deps = [
        "//base",
        "//protos:options",
    ],
)

cc_library(
    name = "config",
    srcs = ["config.cc"],
    hdrs = ["config.h"],
    deps = [
        ":settings",
        "//base:format_version",
        "//common:text_proto",
        "//common/rating/league",
        "//engine/network",
        "//protos:config",
    ],
)

cc_library(
    name = "run_folder",
    srcs = ["run_folder.cc"],
    hdrs = ["run_folder.h"],
    deps = [
        "//base:faults",
        "//base:shell_word",
        "//base/posix:file",
    ],
)

cc_library(
    name = "output_check",
    srcs = ["output_check.cc"],
    hdrs = ["output_check.h"],
    deps = [
        ":run_folder",
        "//base/posix:output_file",
    ],
)

# The run folder and its files.
unity_library(
    name = "run",
    srcs = [
        "ancestry.cc",
        "catalogue.cc",
        "checkpoint.cc",
        "database.cc",
        "game_cursor.cc",
        "game_index.cc",
        "generation.cc",
        "live_status.cc",
        "match_log.cc",
        "origin.cc",
        "run_reader.cc",
        "run_snapshot.cc",
        "settlement.cc",
        "start_record.cc",
        "stored_games.cc",
        "verify.cc",
    ],
    hdrs = [
        "ancestry.h",
        "catalogue.h",
        "checkpoint.h",
        "database.h",
        "game_cursor.h",
        "game_index.h",
        "generation.h",
        "league_settings.h",
        "league_starts.h",
        "live_status.h",
        "match_log.h",
        "origin.h",
        "run_reader.h",
        "run_snapshot.h",
        "settlement.h",
        "start_record.h",
        "stored_games.h",
        "verify.h",
    ],
    deps = [
        ":config",
        ":game_checker",
        ":record_log",
        ":run_folder",
        "//base:faults",
        "//base:format_version",
        "//base:shell_word",
        "//base:source_commit",
        "//base/posix:output_file",
        "//common:printable",
        "//common/openings",
        "//common/rating/league",
        "//common/rpc:address",
        "//engine/network:safetensors",
        "//protos:game",
        "//protos:live",
        "//protos:origin",
        "//protos:start",
        "@conda//:sqlite",
    ],
)

cc_library(
    name = "game_checker",
    srcs = ["game_checker.cc"],
    hdrs = ["game_checker.h"],
    deps = [
        ":game_record",
        "//protos:config",
        "//protos:game",
    ],
)
