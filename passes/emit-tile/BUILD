load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "emit-tile",
    deps = [
        "//ir-schema/base",
        "//ir-schema/core",
        "//passes/lib/diagnostics",
        "//passes/lib/eval",
        "//passes/lib/os",
        "//passes/lib/runner",
    ],
)
