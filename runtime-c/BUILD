load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//visibility:public"])

filegroup(
    name = "sources",
    srcs = glob([
        "*.c",
        "*.h",
    ]),
)

cc_library(
    name = "runtime",
    srcs = glob(
        ["*.c"],
        exclude = ["runtime.c"],
    ) + [
        "cuda_driver.h",
        "internal.h",
    ],
    hdrs = ["dawn.h"],
    copts = [
        "-std=c11",
        "-ffp-contract=off",
        "-fno-stack-protector",
        "-Wall",
        "-Wextra",
    ],
    linkopts = [
        "-lm",
        "-pthread",
    ],
    linkstatic = True,
)
