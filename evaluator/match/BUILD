load("//tools/bazel:unity.bzl", "unity_library")

package(default_visibility = [
    "//:front_ends",
    "//evaluator:__subpackages__",
])

# Says in words why the rules ended a game.
cc_library(
    name = "explain",
    srcs = ["explain.cc"],
    hdrs = ["explain.h"],
    deps = ["//engine/rules"],
)

# Plays games and pairs.
unity_library(
    name = "match",
    srcs = [
        "adjudicator.cc",
        "opening.cc",
        "play.cc",
        "played_game.cc",
    ],
    hdrs = [
        "adjudicator.h",
        "opening.h",
        "play.h",
        "played_game.h",
    ],
    deps = [
        ":explain",
        "//evaluator/players",
    ],
)

# Plays whole matches and tournaments, and keeps their results.
unity_library(
    name = "tournament",
    srcs = [
        "book.cc",
        "journal.cc",
        "pgn.cc",
        "runner.cc",
        "standings.cc",
    ],
    hdrs = [
        "book.h",
        "journal.h",
        "pgn.h",
        "runner.h",
        "schedule.h",
        "standings.h",
    ],
    deps = [
        ":match",
        "//engine/notation",
        "//evaluator/statistics",
    ],
)
