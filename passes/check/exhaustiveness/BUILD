load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "exhaustiveness",
    srcs = ["exhaustiveness.cc"],
    hdrs = ["exhaustiveness.h"],
    tests = ["exhaustiveness_test.cc"],
    visibility = [
        "//passes/check/index:__pkg__",
        "//passes/check/infer:__pkg__",
    ],
    deps = [
        "//ir-schema/typed",
        "//passes/lib/typed",
        "@sys//:absl",
    ],
)
