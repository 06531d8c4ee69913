load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "marks",
    srcs = [
        "marks.cc",
        "scopes.cc",
    ],
    hdrs = [
        "marks.h",
        "scopes.h",
    ],
    visibility = ["//passes:__subpackages__"],
    deps = [
        "//ir-schema/core",
        "//passes/lib/core",
    ],
)
