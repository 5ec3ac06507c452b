load("//tools/bazel:unity.bzl", "unity_library")

package(default_visibility = ["//:pipeline"])

cc_library(
    name = "compute_slots",
    srcs = ["compute_slots.cc"],
    hdrs = ["compute_slots.h"],
    deps = ["//base:file"],
)

unity_library(
    name = "record_log",
    srcs = [
        "byte_mending.cc",
        "byte_mending.h",
        "record_log.cc",
    ],
    hdrs = ["record_log.h"],
    deps = [
        "//base:file",
        "@conda//:zstd",
    ],
)

cc_library(
    name = "game_record",
    srcs = ["game_record.cc"],
    hdrs = ["game_record.h"],
    deps = ["//engine/network"],
)

cc_library(
    name = "printable",
    hdrs = ["printable.h"],
    deps = ["//base"],
)

cc_library(
    name = "text_proto",
    srcs = ["text_proto.cc"],
    hdrs = ["text_proto.h"],
    deps = [
        "//base:file",
        "//base:nearest",
        "@conda//:protobuf",
    ],
)

unity_library(
    name = "config",
    srcs = [
        "config.cc",
        "settings.cc",
    ],
    hdrs = [
        "config.h",
        "settings.h",
    ],
    deps = [
        ":text_proto",
        "//engine/network",
        "//protos:config",
    ],
)

cc_library(
    name = "address",
    hdrs = ["address.h"],
    deps = ["//base"],
)

cc_library(
    name = "wire",
    hdrs = ["wire.h"],
    deps = [
        ":address",
        "//protos:trainer",
    ],
)

cc_library(
    name = "health_server",
    srcs = ["health_server.cc"],
    hdrs = ["health_server.h"],
    deps = [
        ":address",
        "@conda//:grpc",
    ],
)

cc_library(
    name = "trainer_client",
    srcs = ["trainer_client.cc"],
    hdrs = [
        "backoff.h",
        "trainer_client.h",
    ],
    deps = [
        ":config",
        ":wire",
        "//base:stop_signal",
        "//common/security",
    ],
)
