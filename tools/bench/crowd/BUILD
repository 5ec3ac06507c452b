cc_binary(
    name = "crowd",
    srcs = ["crowd.cc"],
    deps = [
        "//common:trainer_client",
        "//tools/cli:main",
        "//trainer/store:run_reader",
    ],
)
