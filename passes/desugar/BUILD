load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "desugar",
    deps = [
        "//passes/lib/os",
        "//passes/lib/runner",
        "//passes/lib/typed",
    ],
)
