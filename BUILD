load("//build:toolchain.bzl", "PACKAGE_PASSES", "PROGRAM_PASSES", "toolchain_tree")

_PASSES = [(
    "//passes/" + name,
    "libexec/dawn",
) for name in PACKAGE_PASSES + PROGRAM_PASSES]

# What `./dev install` copies.
toolchain_tree(
    name = "toolchain",
    folders = dict(_PASSES + [
        ("//drivers:dawn-ir", "bin"),
        ("//drivers:dawnc", "bin"),
        ("//ir-schema:protos", "share/dawn/ir-schema"),
        ("//runtime-c:runtime", "share/dawn"),
        ("//runtime-c:sources", "share/dawn/runtime-c"),
        ("//std", "share/dawn"),
        ("//std:sources", "share/dawn/std"),
    ]),
    visibility = ["//visibility:public"],
)
