load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "repl",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = ["repl_command.h"],
    ),
    hdrs = ["repl_command.h"],
    visibility = ["//drivers/cli:__pkg__"],
    deps = [
        "//drivers/analysis",
        "//drivers/base",
        "//drivers/plan",
        "//drivers/targets",
        "//ir-schema/core",
        "//ir-schema/parts",
        "//ir-schema/syntax",
        "//passes/lib/lexer",
        "//passes/lib/os",
        "//passes/parse:library",
        "@sys//:absl",
        "@sys//:edit",
    ],
)
