load("//tools/bazel:released.bzl", "released_headers")

package(default_visibility = ["//visibility:public"])

cc_library(
    name = "safetensors",
    srcs = ["safetensors.cc"],
    hdrs = ["safetensors.h"],
    deps = [
        "//base",
        "@conda//:json",
    ],
)

cc_library(
    name = "network",
    srcs = ["network.cc"] + glob([
        "sparse/*.cc",
        "tower/*.cc",
    ]),
    hdrs = [
        "device.h",
        "evaluate.h",
        "network.h",
        "wdl.h",
    ] + glob([
        "sparse/*.h",
        "tower/*.h",
    ]) + released_headers(
        name = "network",
        moves = {
            "encoder.h": ["engine/network/sparse/encoder.h"],
            "features.h": ["engine/network/sparse/features.h"],
            "input_encoder.h": ["engine/network/sparse/input_encoder.h"],
            "kernel_targets.h": ["engine/network/sparse/kernel_targets.h"],
            "kernels.h": ["engine/network/sparse/kernels.h"],
            "layout.h": ["engine/network/sparse/layout.h"],
            "move_encoder.h": ["engine/network/sparse/move_encoder.h"],
            "survey.h": ["engine/network/sparse/attack_map.h"],
            "tower_backend.h": ["engine/network/tower/backend.h"],
            "tower_query.h": ["engine/network/tower/query.h"],
            "tower_weights.h": ["engine/network/tower/weights.h"],
            "weights.h": ["engine/network/sparse/weights.h"],
        },
    ),
    deps = [
        ":safetensors",
        "//base:file",
        "//base:format_version",
        "//engine/rules",
        "@conda//:highway",
    ],
)
