load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "fold",
    deps = [
        "//passes/lib/core",
        "//passes/lib/diagnostics",
        "//passes/lib/eval",
        "//passes/lib/marks",
        "//passes/lib/os",
        "//passes/lib/runner",
        "@sys//:protobuf_lite",
    ],
)
