load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "link",
    deps = [
        "//ir-schema/base",
        "//ir-schema/core",
        "//ir-schema/typed",
        "//passes/lib/core",
        "//passes/lib/diagnostics",
        "//passes/lib/runner",
        "//passes/lib/typed",
        "@sys//:re2",
    ],
)
