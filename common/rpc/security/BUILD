load("//tools/bazel:unity.bzl", "unity_library")

unity_library(
    name = "security",
    srcs = [
        "certificates.cc",
        "dashboard_token.cc",
        "identity.cc",
        "join_file.cc",
    ],
    hdrs = [
        "certificates.h",
        "dashboard_token.h",
        "identity.h",
        "join_file.h",
    ],
    visibility = ["//:pipeline"],
    deps = [
        "//common:text_proto",
        "//common/rpc:address",
        "//protos:security",
        "@conda//:openssl",
    ],
)
