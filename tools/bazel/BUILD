load(":precompiled.bzl", "precompiled_header")

# Every source that loads these pays a little for each, so rarely used ones such as gRPC's are left out.
LIBRARY_HEADERS = [
    "algorithm",
    "array",
    "atomic",
    "cmath",
    "filesystem",
    "functional",
    "iostream",
    "map",
    "memory",
    "optional",
    "ranges",
    "set",
    "span",
    "string",
    "thread",
    "variant",
    "vector",
    "absl/container/flat_hash_map.h",
    "absl/log/check.h",
    "absl/log/log.h",
    "absl/status/statusor.h",
    "absl/strings/str_format.h",
    "absl/strings/str_join.h",
    "absl/strings/str_split.h",
    "absl/synchronization/mutex.h",
    "google/protobuf/message.h",
    "google/protobuf/map_field.h",
    "google/protobuf/generated_message_reflection.h",
    "google/protobuf/extension_set.h",
    "google/protobuf/wire_format.h",
]

precompiled_header(
    name = "libraries",
    headers = LIBRARY_HEADERS,
    visibility = ["@conda//:__pkg__"],
)

precompiled_header(
    name = "test_libraries",
    copts = ["-O0"],
    headers = LIBRARY_HEADERS + ["gmock/gmock.h"],
    visibility = ["@conda//:__pkg__"],
)

# --config=tsan links this into every program.
cc_library(
    name = "abseil_for_tsan",
    srcs = ["abseil_for_tsan.cc"],
    linkopts = ["-ldl"],
    tags = ["manual"],
    visibility = ["//visibility:public"],
    deps = ["@conda//:abseil"],
    alwayslink = True,
)
