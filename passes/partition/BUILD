load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "partition",
    deps = [
        "//ir-schema/core",
        "//ir-schema/parts",
        "//ir-schema/stream",
        "//passes/lib/base",
        "//passes/lib/core",
        "//passes/lib/os",
        "@sys//:xxhash",
    ],
)
