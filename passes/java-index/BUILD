load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "java-index",
    deps = [
        "//ir-schema/base",
        "//ir-schema/java",
        "//passes/lib/base",
        "//passes/lib/jvm",
        "//passes/lib/os",
        "@sys//:re2",
        "@sys//:zlib",
    ],
)
