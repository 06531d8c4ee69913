load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "evidence",
    deps = [
        "//ir-schema:std_table",
        "//ir-schema/typed",
        "//passes/lib/os",
        "//passes/lib/runner",
        "//passes/lib/typed",
    ],
)
