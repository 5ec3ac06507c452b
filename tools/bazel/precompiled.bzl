"""A rule that precompiles the libraries' headers.

Reading the standard library's, Abseil's and protobuf's headers is about half of the work of
compiling a typical source. .bazelrc makes most sources include the header that this rule writes.
GCC then loads the precompiled form from beside it, or reads the header as usual if a source has
options that do not suit that form.
"""

def _precompiled_header(ctx):
    header = ctx.actions.declare_file(ctx.label.name + ".h")
    ctx.actions.write(header, "".join(["#include <%s>\n" % name for name in ctx.attr.headers]))
    compiled = ctx.actions.declare_file(header.basename + ".gch")

    # These are the options with which Bazel compiles a source in this configuration.
    toolchain = ctx.attr._toolchain[cc_common.CcToolchainInfo]
    features = cc_common.configure_features(ctx = ctx, cc_toolchain = toolchain, requested_features = ctx.features)
    compile = {"action_name": "c++-compile", "feature_configuration": features}
    variables = cc_common.create_compile_variables(
        cc_toolchain = toolchain,
        feature_configuration = features,
        user_compile_flags = ctx.fragments.cpp.copts + ctx.fragments.cpp.cxxopts + ctx.attr.copts,
    )
    ctx.actions.run(
        executable = cc_common.get_tool_for_action(**compile),
        arguments = cc_common.get_memory_inefficient_command_line(variables = variables, **compile) +
                    ["-x", "c++-header", "-c", header.path, "-o", compiled.path],
        inputs = [header],
        outputs = [compiled],
        mnemonic = "CppPrecompile",
        use_default_shell_env = True,
    )
    return [CcInfo(compilation_context = cc_common.create_compilation_context(headers = depset([header, compiled])))]

precompiled_header = rule(
    doc = "Writes NAME.h, which includes `headers`, and precompiles it.",
    implementation = _precompiled_header,
    attrs = {
        "copts": attr.string_list(),
        "headers": attr.string_list(mandatory = True),
        "_toolchain": attr.label(default = "@bazel_tools//tools/cpp:current_cc_toolchain"),
    },
    fragments = ["cpp"],
)
