cc_library(
    name = "scale",
    srcs = ["scale.cc"],
    hdrs = ["scale.h"],
    visibility = ["//:pipeline"],
    deps = ["//engine/rules"],
)
