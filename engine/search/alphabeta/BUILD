cc_library(
    name = "alphabeta",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    copts = [
        "-fvect-cost-model=dynamic",
        "-Wno-psabi",
    ],
    visibility = [
        "//engine/play:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//base:zeroed_memory",
        "//engine/search",
    ],
)
