load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "explain",
    srcs = ["explain_command.cc"],
    hdrs = ["explain_command.h"],
    visibility = ["//drivers/cli:__pkg__"],
    deps = [
        "//drivers/base",
        "//passes/lib/base",
        "//passes/lib/diagnostics",
        "//passes/lib/os",
        "@sys//:absl",
        "@sys//:re2",
    ],
)
