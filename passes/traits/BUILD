load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "traits",
    deps = [
        "//ir-schema:std_table",
        "//passes/lib/os",
        "//passes/lib/runner",
        "//passes/lib/typed",
    ],
)
