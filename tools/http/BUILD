cc_library(
    name = "http",
    srcs = ["http_server.cc"],
    hdrs = ["http_server.h"],
    visibility = ["//:front_ends"],
    deps = [
        "//common:address",
        "@conda//:httplib",
    ],
)
