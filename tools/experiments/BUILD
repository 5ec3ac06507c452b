load("//tools/bazel:unity.bzl", "unity_library")

unity_library(
    name = "experiments",
    srcs = [
        "job_list.cc",
        "queue.cc",
        "result_store.cc",
        "result_store.h",
    ],
    hdrs = [
        "job_list.h",
        "queue.h",
    ],
    visibility = ["//:front_ends"],
    deps = [
        "//base:clock",
        "//base:format_version",
        "//base:shell_word",
        "//base/posix:subprocess",
        "//common:text_proto",
    ],
)
