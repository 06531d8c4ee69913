load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "check",
    deps = [
        "//ir-schema:std_table",
        "//ir-schema/syntax",
        "//passes/check/constants",
        "//passes/check/declare",
        "//passes/check/foreign",
        "//passes/check/index",
        "//passes/check/infer",
        "//passes/check/shelf",
        "//passes/lib/os",
        "//passes/lib/runner",
        "@sys//:absl",
    ],
)
