load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "ir",
    srcs = [
        "bisect.cc",
        "commands.cc",
        "evaluate.cc",
        "graph.cc",
        "wrong_step.cc",
        "wrong_step.h",
    ],
    hdrs = [
        "bisect.h",
        "commands.h",
        "evaluate.h",
        "graph.h",
    ],
    visibility = ["//drivers:__pkg__"],
    deps = [
        "//drivers/base",
        "//drivers/bazel:actions",
        "//drivers/packages",
        "//drivers/plan",
        "//drivers/targets",
        "//ir-schema/core",
        "//ir-schema/stream",
        "//passes/lib/base",
        "//passes/lib/core",
        "//passes/lib/diagnostics",
        "//passes/lib/eval",
        "//passes/lib/os",
        "//passes/link:library",
        "//runtime-c:runtime",
        "@sys//:absl",
    ],
)
