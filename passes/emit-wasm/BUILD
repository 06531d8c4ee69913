load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "emit-wasm",
    deps = [
        "//passes/lib/c",
        "//passes/lib/cache",
        "//passes/lib/diagnostics",
        "//passes/lib/native",
        "//passes/lib/os",
        "//passes/lib/runner",
        "@sys//:absl",
    ],
)
