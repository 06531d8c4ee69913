load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "link",
    deps = [
        "//ir-schema/base",
        "//ir-schema/core",
        "//ir-schema/parts",
        "//ir-schema/typed",
        "//passes/lib/core",
        "//passes/lib/diagnostics",
        "//passes/lib/os",
        "//passes/lib/runner",
        "//passes/lib/typed",
        "@sys//:re2",
    ],
)
