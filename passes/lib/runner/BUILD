load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "runner",
    srcs = [
        "dependencies.cc",
        "pass.cc",
    ],
    hdrs = [
        "dependencies.h",
        "pass.h",
    ],
    visibility = ["//passes:__subpackages__"],
    deps = [
        "//ir-schema/core",
        "//ir-schema/stream",
        "//ir-schema/typed",
        "//passes/lib/base",
        "//passes/lib/os",
        "//passes/lib/typed",
    ],
)
