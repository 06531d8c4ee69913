load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "lexer",
    srcs = ["lexer.cc"],
    hdrs = [
        "lexer.h",
        "spelling.h",
    ],
    tests = ["lexer_test.cc"],
    visibility = [
        "//drivers:__subpackages__",
        "//passes:__subpackages__",
    ],
    deps = [
        "//passes/lib/base",
        "//passes/lib/diagnostics",
    ],
)

exports_files(
    ["spelling.h"],
    visibility = ["//tests:__subpackages__"],
)
