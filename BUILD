load("//build:toolchain.bzl", "toolchain_tree")
load("//drivers/bazel:targets.bzl", "dawn_common_targets")
load("//ir-schema:pipeline.bzl", "PIPELINE")

exports_files(["README.md"])

dawn_common_targets()

_PASSES = [(
    "//passes/" + name,
    "libexec/dawn",
) for name in PIPELINE.keys() + [
    "java-index",
    "partition",
]]

# What `./dev install` copies.
toolchain_tree(
    name = "toolchain",
    folders = dict(_PASSES + [
        ("//docs:errors", "share/dawn"),
        ("//drivers:dawn", "bin"),
        ("//drivers:dawn-ir", "bin"),
        ("//drivers:dawnc", "bin"),
        ("//drivers/bazel:installed", "share/dawn/bazel"),
        ("//drivers/serve:assets", "share/dawn/serve"),
        ("//drivers/shell:completions", "share/bash-completion/completions"),
        ("//drivers/shell:manual", "share/man/man1"),
        ("//drivers/doc:assets", "share/dawn/doc"),
        ("//drivers/explore:assets", "share/dawn/explore"),
        ("//drivers/maven-resolver", "share/dawn"),
        ("//editors:installed", "share/dawn/editors"),
        ("//ir-schema:descriptor", "share/dawn"),
        ("//ir-schema:pipeline.bzl", "share/dawn/bazel/ir-schema"),
        ("//ir-schema:protos", "share/dawn/ir-schema"),
        ("//packages", "share/dawn/packages"),
        ("//runtime-c:archive", "share/dawn"),
        ("//runtime-c/quick:host", "libexec/dawn"),
        ("//runtime-c:sources", "share/dawn/runtime-c"),
        ("//runtime-jvm:runtime", "share/dawn"),
        ("//runtime-wasm", "share/dawn/runtime-wasm"),
        ("//std", "share/dawn"),
        ("//std:sources", "share/dawn/std"),
    ]),
    visibility = ["//visibility:public"],
)
