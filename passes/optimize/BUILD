load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "optimize",
    deps = [
        "//ir-schema/core",
        "//passes/lib/base",
        "//passes/lib/core",
        "//passes/lib/marks",
        "//passes/lib/os",
        "//passes/lib/runner",
        "//passes/optimize/steps",
    ],
)

filegroup(
    name = "cases",
    srcs = glob(["testdata/*.case"]),
    visibility = ["//tests:__pkg__"],
)
