load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "emit-c",
    deps = [
        "//passes/lib/c",
        "//passes/lib/native",
        "//passes/lib/runner",
    ],
)
