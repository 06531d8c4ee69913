load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "split",
    deps = [
        "//ir-schema/core",
        "//passes/lib/core",
        "//passes/lib/os",
        "//passes/lib/runner",
    ],
)
