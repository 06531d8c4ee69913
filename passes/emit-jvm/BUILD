load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "emit-jvm",
    test_data = ["//runtime-jvm:runtime"],
    deps = [
        "//ir-schema/base",
        "//ir-schema/core",
        "//ir-schema/java",
        "//ir-schema/parts",
        "//ir-schema/stream",
        "//passes/lib/base",
        "//passes/lib/core",
        "//passes/lib/jvm",
        "//passes/lib/os",
        "//passes/lib/runner",
    ],
)
