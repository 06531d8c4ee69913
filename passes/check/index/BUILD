load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "index",
    srcs = [
        "body_index.cc",
        "name_index.cc",
    ],
    hdrs = [
        "body_index.h",
        "name_index.h",
    ],
    visibility = [
        "//drivers:__subpackages__",
        "//passes/check:__pkg__",
        "//passes/check/declare:__pkg__",
        "//passes/check/infer:__pkg__",
    ],
    deps = [
        "//ir-schema/syntax",
        "//ir-schema/typed",
        "//passes/check/exhaustiveness",
        "//passes/check/names",
        "//passes/lib/typed",
        "@sys//:absl",
    ],
)
