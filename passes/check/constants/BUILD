load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "constants",
    srcs = ["for_constants.cc"],
    hdrs = ["for_constants.h"],
    visibility = ["//passes/check:__pkg__"],
    deps = [
        "//ir-schema:std_table",
        "//ir-schema/typed",
        "//passes/lib/typed",
        "@sys//:absl",
    ],
)
