load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "emit-x64",
    deps = [
        "//passes/lib/c",
        "//passes/lib/core",
        "//passes/lib/native",
        "//passes/lib/runner",
        "//runtime-c:runtime",
        "//runtime-c/quick:part",
        "@sys//:asmjit",
    ],
)
