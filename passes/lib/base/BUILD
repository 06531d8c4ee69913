load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "base",
    srcs = [
        "command_line.cc",
        "text.cc",
    ],
    hdrs = [
        "command_line.h",
        "text.h",
    ],
    tests = [
        "command_line_test.cc",
        "text_test.cc",
    ],
    visibility = [
        "//drivers:__subpackages__",
        "//passes:__subpackages__",
    ],
    deps = [
        "//ir-schema/base",
        "@sys//:absl",
        "@sys//:utf8proc",
    ],
)
