load("@dawn//:defs.bzl", "dawn_library")
load("@rules_cc//cc:defs.bzl", "cc_library")

exports_files(["count.c"])

cc_library(
    name = "stub",
    srcs = ["count.c"],
    deps = ["@dawn//:ffi"],
)

dawn_library(
    name = "bits",
    srcs = ["count.dawn"],
    cdeps = [":stub"],
    visibility = ["//visibility:public"],
)
