package(default_visibility = ["//:pipeline"])

cc_library(
    name = "address",
    hdrs = ["address.h"],
    deps = ["//base"],
)

cc_library(
    name = "local_user",
    srcs = ["local_user.cc"],
    hdrs = ["local_user.h"],
    deps = [":address"],
)

cc_library(
    name = "wire",
    hdrs = ["wire.h"],
    deps = [
        ":address",
        "//protos:trainer",
    ],
)

cc_library(
    name = "health_server",
    srcs = ["health_server.cc"],
    hdrs = ["health_server.h"],
    deps = [
        ":address",
        "//base:logging",
        "@conda//:grpc",
    ],
)

cc_library(
    name = "trainer_client",
    srcs = ["trainer_client.cc"],
    hdrs = [
        "trainer_client.h",
    ],
    deps = [
        ":backoff",
        ":local_user",
        ":wire",
        "//base:clock",
        "//common/openings",
        "//common/rpc/security",
        "//common/run:config",
        "//common/run:game_record",
        "//protos:league",
    ],
)

cc_library(
    name = "backoff",
    hdrs = ["backoff.h"],
    deps = ["//base"],
)
