load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "names",
    srcs = ["names.cc"],
    hdrs = ["names.h"],
    visibility = [
        "//drivers:__subpackages__",
        "//passes/check:__pkg__",
        "//passes/check/declare:__pkg__",
        "//passes/check/index:__pkg__",
        "//passes/check/infer:__pkg__",
    ],
    deps = [
        "//ir-schema:std_table",
        "//ir-schema/syntax",
        "//ir-schema/typed",
        "//passes/lib/typed",
        "@sys//:absl",
    ],
)
