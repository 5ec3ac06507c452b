package(default_visibility = ["//:__subpackages__"])

cc_library(
    name = "exhaustion",
    srcs = ["exhaustion.cc"],
    hdrs = ["exhaustion.h"],
)

cc_library(
    name = "file",
    srcs = [
        "disk.cc",
        "file.cc",
    ],
    hdrs = [
        "disk.h",
        "file.h",
    ],
    deps = ["//base"],
)

cc_library(
    name = "output_file",
    srcs = ["output_file.cc"],
    hdrs = ["output_file.h"],
    deps = [":file"],
)

cc_library(
    name = "private_folder",
    hdrs = ["private_folder.h"],
    deps = [":file"],
)

cc_library(
    name = "stop_signal",
    srcs = ["stop_signal.cc"],
    hdrs = ["stop_signal.h"],
    deps = ["//base:clock"],
)

cc_library(
    name = "subprocess",
    srcs = ["subprocess.cc"],
    hdrs = ["subprocess.h"],
    deps = [":file"],
)

cc_library(
    name = "watchdog",
    srcs = ["watchdog.cc"],
    hdrs = ["watchdog.h"],
    deps = [
        "//base:clock",
        "//base:logging",
    ],
)
