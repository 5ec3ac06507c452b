cc_test(
    name = "common_test",
    srcs = ["common_test.cc"],
    deps = [
        "//common:compute_slots",
        "//common:config",
        "//common:game_record",
        "//common:record_log",
        "//tests/support:fixtures",
    ],
)

cc_test(
    name = "security_test",
    srcs = ["security_test.cc"],
    data = ["//tests/data/stored"],
    deps = [
        "//common/security",
        "//tests/support",
    ],
)
