cc_library(
    name = "play",
    srcs = [
        "bench.cc",
        "search_choice.cc",
    ],
    hdrs = [
        "bench.h",
        "search_choice.h",
    ],
    visibility = [
        "//:pipeline",
        "//engine/protocol:__pkg__",
    ],
    deps = [
        "//base:nearest",
        "//engine/search",
        "//engine/search/alphabeta",
    ],
)
