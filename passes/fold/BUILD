load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "fold",
    deps = [
        "//ir-schema:std_table",
        "//passes/lib/core",
        "//passes/lib/diagnostics",
        "//passes/lib/eval",
        "//passes/lib/os",
        "//passes/lib/runner",
        "//passes/lib/typed",
    ],
)
