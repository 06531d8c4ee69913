load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "plan",
    srcs = [
        "compilation.cc",
        "dependencies.cc",
        "pipeline.cc",
        "script.cc",
    ],
    hdrs = [
        "backend.h",
        "compilation.h",
        "dependencies.h",
        "pipeline.h",
        "script.h",
    ],
    visibility = [
        "//drivers/cli:__pkg__",
        "//drivers/ir:__pkg__",
        "//drivers/targets:__pkg__",
    ],
    deps = [
        "//drivers/base",
        "//drivers/packages",
        "//ir-schema:pipeline",
        "//ir-schema/base",
        "//ir-schema/stream",
        "//ir-schema/syntax",
        "//passes/lib/os",
        "//passes/link:library",
        "//passes/load:library",
        "@sys//:absl",
        "@sys//:re2",
    ],
)
