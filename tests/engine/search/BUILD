load("//tools/bazel:unity.bzl", "unity_test")

unity_test(
    name = "searcher_test",
    srcs = [
        "hindsight_test.cc",
        "searcher_test.cc",
        "value_cache_test.cc",
    ],
    deps = [
        "//engine/search",
        "//tests/support:fixtures",
    ],
)

# Apart, because it replaces operator new.
cc_test(
    name = "gumbel_test",
    srcs = ["gumbel_test.cc"],
    deps = [
        "//engine/search",
        "//tests/support:fixtures",
    ],
)
