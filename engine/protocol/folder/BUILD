load("//tools/bazel:unity.bzl", "unity_library")

# Compiles the licence texts in, so that exporting needs no file from the build environment.
genrule(
    name = "licence_texts",
    srcs = ["//:LICENSE"] + glob(["licences/*.txt"]),
    outs = ["licence_texts.inc"],
    cmd = """for file in $(SRCS); do
      printf '{"%s", R"text(' "$${file##*engine/protocol/folder/}"; cat "$$file"; printf ')text"},\\n'
    done >$@""",
)

# Writes the folder that `twinzero export` makes for a GUI. It is no part of the engine itself.
unity_library(
    name = "folder",
    srcs = glob(["*.cc"]) + [":licence_texts"],
    hdrs = glob(["*.h"]),
    visibility = ["//:front_ends"],
    deps = [
        "//base:format_version",
        "//base:shell_word",
        "//base/posix:file",
        "//base/posix:output_file",
        "//base/posix:subprocess",
        "//engine/network",
        "//engine/protocol:folder_layout",
    ],
)
