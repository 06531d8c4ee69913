load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "represent",
    deps = [
        "//ir-schema/core",
        "//passes/lib/native",
        "//passes/lib/runner",
    ],
)
