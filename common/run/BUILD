load("//tools/bazel:unity.bzl", "unity_library")

package(default_visibility = ["//:pipeline"])

unity_library(
    name = "record_log",
    srcs = [
        "games/byte_mending.cc",
        "games/byte_mending.h",
        "games/record_log.cc",
    ],
    hdrs = ["games/record_log.h"],
    deps = [
        "//base:format_version",
        "//base/posix:file",
        "@conda//:zstd",
    ],
)

cc_library(
    name = "game_record",
    srcs = ["games/game_record.cc"],
    hdrs = [
        "games/game_record.h",
        "games/sample.h",
        "losses.h",
        "network_hash.h",
    ],
    deps = ["//engine/network"],
)

cc_library(
    name = "run_generation",
    hdrs = ["run_generation.h"],
    deps = ["//base/posix:file"],
)

cc_library(
    name = "config",
    srcs = ["settings/config.cc"],
    hdrs = ["settings/config.h"],
    deps = [
        "//base:format_version",
        "//common:proto_settings",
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
        "games/game_cursor.cc",
        "games/game_index.cc",
        "games/match_log.cc",
        "games/stored_games.cc",
        "generation.cc",
        "live_status.cc",
        "origin.cc",
        "run_lock.cc",
        "run_reader.cc",
        "run_snapshot.cc",
        "settlement.cc",
        "start_record.cc",
        "verify.cc",
    ],
    hdrs = [
        "ancestry.h",
        "catalogue.h",
        "checkpoint.h",
        "database.h",
        "games/game_cursor.h",
        "games/game_index.h",
        "games/match_log.h",
        "games/stored_games.h",
        "generation.h",
        "live_status.h",
        "origin.h",
        "run_lock.h",
        "run_reader.h",
        "run_snapshot.h",
        "settings/league_settings.h",
        "settings/league_starts.h",
        "settlement.h",
        "start_record.h",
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
    srcs = [
        "games/game_checker.cc",
        "games/value_targets.cc",
    ],
    hdrs = [
        "games/game_checker.h",
        "games/value_targets.h",
    ],
    deps = [
        ":game_record",
        "//protos:config",
        "//protos:game",
    ],
)
