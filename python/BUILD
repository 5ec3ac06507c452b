load("//tools/bazel:unity.bzl", "unity_library")

# tools/wheel builds these.
unity_library(
    name = "native",
    srcs = glob([
        "native/*.cc",
        "native/*.h",
    ]),
    copts = ["-fvisibility=hidden"],
    tags = ["manual"],
    deps = [
        "//base:logging",
        "//common/run:output_check",
        "//common/run/report",
        "//common/run/report:run_record",
        "//common/samples",
        "//evaluator/match:tournament",
        "@python//:nanobind",
    ],
    alwayslink = True,
)

cc_binary(
    name = "_core.so",
    additional_linker_inputs = ["exports.map"],
    linkopts = ["-Wl,--version-script=$(location exports.map)"],
    linkshared = True,
    tags = ["manual"],
    deps = [":native"],
)
