load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "fmt",
    srcs = [
        "chains.cc",
        "fmt_command.cc",
        "formatter.cc",
        "spacing.cc",
    ],
    hdrs = [
        "chains.h",
        "fmt_command.h",
        "formatter.h",
        "spacing.h",
    ],
    tests = ["formatter_test.cc"],
    visibility = [
        "//drivers/cli:__pkg__",
        "//drivers/lsp:__pkg__",
        "//fuzz/inputs:__pkg__",
    ],
    deps = [
        "//drivers/base",
        "//ir-schema/syntax",
        "//passes/lib/base",
        "//passes/lib/lexer",
        "//passes/lib/os",
        "//passes/load:library",
        "@sys//:absl",
    ],
)
