load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "testing",
    testonly = True,
    srcs = ["testing.cc"],
    hdrs = ["testing.h"],
    test_deps = ["//ir-schema/core"],
    tests = [
        "core_test.cc",
        "counts_test.cc",
    ],
    visibility = ["//passes:__subpackages__"],
    deps = [
        "//passes/lib/core",
        "//passes/lib/eval",
        "//passes/lib/os",
    ],
)
