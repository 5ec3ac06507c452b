load("//tools/bazel:unity.bzl", "unity_library")

package(default_visibility = [
    "//:front_ends",
    "//evaluator:__subpackages__",
])

# Says in words why the rules ended a game.
cc_library(
    name = "explain",
    srcs = [
        "explain.cc",
        "phrases.cc",
    ],
    hdrs = [
        "explain.h",
        "phrases.h",
    ],
    visibility = [
        "//:front_ends",
        "//dashboard:__pkg__",
        "//evaluator:__subpackages__",
    ],
    deps = ["//engine/notation"],
)

# Plays games and pairs.
unity_library(
    name = "match",
    srcs = [
        "adjudicator.cc",
        "play.cc",
        "played_game.cc",
    ],
    hdrs = [
        "adjudicator.h",
        "play.h",
        "played_game.h",
    ],
    deps = [
        ":explain",
        "//common/openings",
        "//evaluator/players",
    ],
)

# Plays whole matches and tournaments, and keeps their results.
unity_library(
    name = "tournament",
    srcs = [
        "journal.cc",
        "pgn.cc",
        "rating_match.cc",
        "runner.cc",
        "spsa.cc",
        "standings.cc",
    ],
    hdrs = [
        "journal.h",
        "pgn.h",
        "rating_match.h",
        "runner.h",
        "schedule.h",
        "spsa.h",
        "standings.h",
    ],
    deps = [
        ":match",
        "//base:format_version",
        "//base:thread_group",
        "//base/posix:output_file",
        "//common/rating/statistics",
        "//engine/notation",
    ],
)

# What `twinzero match`, `tune`, `compare`, `strength` and `judge` do, with their reports.
unity_library(
    name = "experiments",
    srcs = [
        "comparison.cc",
        "judge.cc",
        "match.cc",
        "report.cc",
        "report_json.cc",
        "setup.cc",
        "setup.h",
        "strength.cc",
        "tuning.cc",
    ],
    hdrs = [
        "comparison.h",
        "context.h",
        "judge.h",
        "match.h",
        "options.h",
        "report.h",
        "strength.h",
        "tuning.h",
    ],
    deps = [
        ":tournament",
        "//base:cores",
        "//common/run",
        "//engine/notation:encoding",
        "@conda//:json",
    ],
)
