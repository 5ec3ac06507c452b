# A tower through each layer that it crosses, from the file to self-play.
cc_test(
    name = "tower_test",
    srcs = glob(["*.cc"]),
    data = ["//tests/data/stored"],
    deps = [
        "//engine/network/torch:backend",
        "//tests/support:fixtures",
        "//trainer/learner",
        "//trainer/replay",
    ],
)
