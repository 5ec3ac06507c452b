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
    srcs = [
        "accumulator.cc",
        "kernels.cc",
        "network.cc",
        "tower_backend.cc",
        "tower_weights.cc",
        "weights.cc",
    ],
    hdrs = [
        "accumulator.h",
        "device.h",
        "encoder.h",
        "evaluate.h",
        "features.h",
        "input_encoder.h",
        "kernel_targets.h",
        "kernels.h",
        "layout.h",
        "move_encoder.h",
        "network.h",
        "survey.h",
        "tower_backend.h",
        "tower_query.h",
        "tower_weights.h",
        "wdl.h",
        "weights.h",
    ],
    deps = [
        ":safetensors",
        "//base:file",
        "//engine/rules",
        "@conda//:highway",
    ],
)
