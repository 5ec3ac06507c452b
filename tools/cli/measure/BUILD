# The commands for experiments.
cc_library(
    name = "measure",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    visibility = ["//:front_ends"],
    deps = [
        "//base:stop_signal",
        "//base/subprocess",
        "//evaluator/match:tournament",
        "//selfplay:game_player",
        "//tools/cli:device_option",
        "//trainer/learner",
        "//trainer/replay",
        "//trainer/store:run_reader",
    ],
    alwayslink = True,
)
