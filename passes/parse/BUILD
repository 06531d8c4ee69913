load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "parse",
    deps = [
        "//ir-schema/syntax",
        "//passes/lib/base",
        "//passes/lib/diagnostics:hints",
        "//passes/lib/lexer",
        "//passes/lib/runner",
    ],
)
