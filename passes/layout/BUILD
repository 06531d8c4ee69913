load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "layout",
    deps = [
        "//ir-schema/core",
        "//passes/lib/core",
        "//passes/lib/marks",
        "//passes/lib/runner",
    ],
)
