load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "desugar",
    deps = [
        "//ir-schema:std_table",
        "//ir-schema/base",
        "//ir-schema/java",
        "//ir-schema/typed",
        "//passes/lib/diagnostics",
        "//passes/lib/os",
        "//passes/lib/runner",
        "//passes/lib/typed",
    ],
)
