load("//tools/bazel:unity.bzl", "unity_library")

unity_library(
    name = "statistics",
    srcs = [
        "bradley_terry.cc",
        "elo.cc",
        "groups.cc",
        "sprt.cc",
    ],
    hdrs = [
        "bradley_terry.h",
        "cholesky.h",
        "elo.h",
        "groups.h",
        "pair_counts.h",
        "sprt.h",
    ],
    visibility = ["//:pipeline"],
    deps = ["//base"],
)
