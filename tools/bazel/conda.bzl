"""Exposes the active conda environment's libraries as @conda//:NAME.

Their headers are on the compiler's system path (see tools/build). Declaring some twenty thousand
of them as inputs would slow every action's sandbox.
"""

_LIBRARY = """
cc_library(
    name = "{name}",
    linkopts = {linkopts},
    deps = [":prefix"] + {deps},
    visibility = {visibility},
)
"""

_PREFIX = """
cc_library(
    name = "prefix",
    linkopts = ["-L{prefix}/lib", "-Wl,-rpath,{prefix}/lib", "-pthread"],
    deps = ["@//tools/bazel:libraries"],
)

exports_files(["bin/protoc", "bin/grpc_cpp_plugin", "bundle.sh"])
"""

# bundle.sh ENTRY OUT: a page's script and styles, with the licence of the library in them.
_BUNDLE = """#!/usr/bin/env bash
NODE_PATH={modules} exec {modules}/@esbuild/linux-x64/bin/esbuild "$1" --outfile="$2" --bundle \\
  --minify --target=es2022 --log-level=warning --banner:js="/* uPlot: $(<{modules}/uplot/LICENSE) */"
"""

def _pkg_config(ctx, prefix, packages):
    result = ctx.execute(
        [prefix + "/bin/pkg-config", "--libs-only-l"] + packages,
        environment = {"PKG_CONFIG_PATH": prefix + "/lib/pkgconfig"},
    )
    if result.return_code != 0:
        fail("pkg-config failed: " + result.stderr)
    return [flag for flag in result.stdout.strip().split(" ") if flag]

def _conda_repository(ctx):
    prefix = ctx.os.environ.get("CONDA_PREFIX")
    if not prefix:
        fail("No conda environment is active. Run Bazel through tools/build.")
    torch = ctx.os.environ.get("TWINZERO_TORCH_PREFIX", prefix)
    ctx.symlink(prefix + "/bin", "bin")
    ctx.file("bundle.sh", _BUNDLE.format(modules = ctx.os.environ["TWINZERO_NODE_MODULES"]))
    abseil = [
        "absl_" + name
        for name in [
            "check",
            "cleanup",
            "crc32c",
            "flat_hash_map",
            "flat_hash_set",
            "log",
            "log_initialize",
            "statusor",
            "str_format",
            "strings",
            "synchronization",
            "time",
        ]
    ]
    libraries = {
        "abseil": _pkg_config(ctx, prefix, abseil),
        "cli11": [],
        "grpc": _pkg_config(ctx, prefix, ["grpc++", "protobuf"]),
        "grpc_reflection": ["-lgrpc++_reflection"],
        "gtest": ["-lgmock", "-lgtest", "-lgtest_main"],
        "highway": ["-lhwy"],
        "httplib": [],
        "iconv": ["-liconv"],
        "json": [],
        "openssl": ["-lcrypto"],
        "protobuf": _pkg_config(ctx, prefix, ["protobuf"]),
        "sqlite": ["-lsqlite3"],
        # No symbol of libtorch is used, but it is what loads the CUDA kernels.
        "torch": ["-L%s/lib" % torch, "-Wl,-rpath,%s/lib" % torch, "-Wl,--no-as-needed,-ltorch,--as-needed", "-ltorch_cpu", "-lc10"],
        "zip": ["-lzip"],
        "zlib": ["-lz"],
        "zstd": ["-lzstd"],
    }
    visibility = {
        "grpc": ["@//:pipeline", "@//protos:__pkg__"],
        "torch": ["@//engine/network/torch:__pkg__", "@//trainer/learner:__pkg__", "@//tests:__subpackages__"],
    }
    build = _PREFIX.format(prefix = prefix)
    for name, linkopts in libraries.items():
        build += _LIBRARY.format(
            name = name,
            deps = ["@//tools/bazel:test_libraries"] if name == "gtest" else [],
            linkopts = linkopts,
            visibility = visibility.get(name, ["//visibility:public"]),
        )
    ctx.file("BUILD", build)

conda_repository = repository_rule(
    implementation = _conda_repository,
    environ = ["CONDA_PREFIX", "TWINZERO_NODE_MODULES", "TWINZERO_TORCH_PREFIX"],
    local = True,
)
