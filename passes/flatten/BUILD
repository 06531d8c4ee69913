load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "flatten",
    deps = [
        "//ir-schema/core",
        "//passes/lib/core",
        "//passes/lib/runner",
    ],
)
