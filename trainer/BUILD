cc_library(
    name = "trainer",
    srcs = [
        "pacing.cc",
        "run_setup.cc",
        "trainer.cc",
    ],
    hdrs = [
        "pacing.h",
        "run_setup.h",
        "trainer.h",
    ],
    visibility = ["//:front_ends"],
    deps = [
        "//base:source_commit",
        "//common:compute_slots",
        "//common:config",
        "//trainer/learner",
        "//trainer/service",
    ],
)
