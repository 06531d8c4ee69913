load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "emit-wasm",
    deps = ["//passes/lib/c"],
)
