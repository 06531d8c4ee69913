load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "resumable",
    deps = [
        "//ir-schema/core",
        "//passes/lib/core",
        "//passes/lib/marks",
        "//passes/lib/os",
        "//passes/lib/runner",
    ],
)
