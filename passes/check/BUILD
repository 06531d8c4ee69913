load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "check",
    deps = [
        "//ir-schema/base",
        "//ir-schema/java",
        "//ir-schema/typed",
        "//passes/lib/base",
        "//passes/lib/diagnostics",
        "//passes/lib/os",
        "//passes/lib/runner",
        "//passes/lib/typed",
        "@sys//:re2",
    ],
)
