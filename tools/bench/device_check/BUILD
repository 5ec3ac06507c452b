# tools/bench/device.sh builds this without Bazel. The target keeps it compiling.
cc_binary(
    name = "device_check",
    srcs = ["device_check.cc"],
    deps = [
        "//engine/network/torch:backend",
        "//trainer/learner",
    ],
)
