"""Rules that compile a target's sources as one file.

Most of the time that a source takes goes on the standard, Abseil and protobuf headers, which this
reads once for a whole target. The price is that private names must differ within a top folder,
since clang-tidy reads each of those as one file.
`tools/lint PATHS` shows that each of those sources also compiles alone.
"""

def _join(name, srcs, apart, testonly):
    joined = [src for src in srcs if src.endswith(".cc") and src not in apart]
    lines = ["#include \"%s/%s\"" % (native.package_name(), src) for src in joined]
    native.genrule(
        name = name + "_join",
        testonly = testonly,
        outs = [name + "_joined.cc"],
        cmd = "printf '%%s\\n' '%s' >$@" % "' '".join(lines),
    )
    native.cc_library(name = name + "_parts", testonly = testonly, textual_hdrs = joined)
    return [name + "_joined.cc"] + [src for src in srcs if src not in joined]

def unity_library(name, srcs, deps, apart = [], testonly = False, **kwargs):
    """A cc_library. The sources in `apart` are compiled by themselves."""
    srcs = _join(name, srcs, apart, testonly)
    native.cc_library(name = name, srcs = srcs, deps = deps + [name + "_parts"], testonly = testonly, **kwargs)

def unity_test(name, srcs, deps, **kwargs):
    """A cc_test."""
    native.cc_test(name = name, srcs = _join(name, srcs, [], True), deps = deps + [name + "_parts"], **kwargs)
