load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "load",
    deps = [
        "//ir-schema:std_table",
        "//ir-schema/base",
        "//ir-schema/syntax",
        "//passes/lib/base",
        "//passes/lib/diagnostics",
        "//passes/lib/lexer",
        "//passes/lib/os",
        "//passes/lib/runner",
        "//passes/lib/typed",
        "@sys//:re2",
        "@sys//:tomlplusplus",
    ],
)
