load("//build:cc.bzl", "dawn_cc_library", "dawn_library")

dawn_library(
    name = "diagnostics",
    srcs = ["diagnostics.cc"],
    hdrs = [
        "diagnostics.h",
        "error_codes.h",
    ],
    tests = ["diagnostics_test.cc"],
    visibility = [
        "//drivers:__subpackages__",
        "//fuzz:__subpackages__",
        "//passes:__subpackages__",
    ],
    deps = [
        "//ir-schema/syntax",
        "//passes/lib/base",
    ],
)

dawn_cc_library(
    name = "hints",
    srcs = ["hints.cc"],
    hdrs = ["hints.h"],
    visibility = ["//passes:__subpackages__"],
    deps = ["@sys//:absl"],
)

exports_files(
    ["error_codes.h"],
    visibility = ["//tests:__pkg__"],
)
