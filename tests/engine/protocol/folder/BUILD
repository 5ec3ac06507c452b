cc_test(
    name = "engine_folder_test",
    srcs = ["engine_folder_test.cc"],
    data = [
        "//:LICENSE",
        "//engine/protocol:twinzero-engine",
        "//tests/data/stored",
    ],
    deps = [
        "//base/posix:subprocess",
        "//engine/protocol/folder",
        "//tests/support",
    ],
)
