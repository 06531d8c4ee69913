load("//build:cc.bzl", "dawn_library")

# How values lie in native memory, and the rewrite that spells it out.
dawn_library(
    name = "native",
    srcs = [
        "array_operations.cc",
        "array_operations.h",
        "memory_builder.h",
        "placement.cc",
        "represent.cc",
    ],
    hdrs = [
        "placement.h",
        "represent.h",
    ],
    tests = ["placement_test.cc"],
    visibility = ["//passes:__subpackages__"],
    deps = [
        "//ir-schema/core",
        "//passes/lib/core",
        "//passes/lib/os",
        "//runtime-c:runtime",
    ],
)
