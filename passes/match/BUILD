load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "match",
    deps = [
        "//ir-schema:std_table",
        "//ir-schema/base",
        "//ir-schema/core",
        "//ir-schema/typed",
        "//passes/lib/core",
        "//passes/lib/marks",
        "//passes/lib/os",
        "//passes/lib/runner",
        "//passes/lib/typed",
    ],
)
