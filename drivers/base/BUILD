load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "base",
    srcs = [
        "artifact.cc",
        "console.cc",
        "progress.cc",
        "stream_text.cc",
        "toolchain.cc",
    ],
    hdrs = [
        "artifact.h",
        "console.h",
        "json.h",
        "progress.h",
        "stream_text.h",
        "toolchain.h",
    ],
    visibility = [
        "//drivers:__pkg__",
        "//drivers/analysis:__pkg__",
        "//drivers/cli:__pkg__",
        "//drivers/doc:__pkg__",
        "//drivers/fmt:__pkg__",
        "//drivers/ir:__pkg__",
        "//drivers/lsp:__pkg__",
        "//drivers/packages:__pkg__",
        "//drivers/plan:__pkg__",
        "//drivers/targets:__pkg__",
        "//fuzz/inputs:__pkg__",
    ],
    deps = [
        "//ir-schema/base",
        "//ir-schema/core",
        "//ir-schema/stream",
        "//ir-schema/syntax",
        "//ir-schema/typed",
        "//passes/lib/base",
        "//passes/lib/diagnostics",
        "//passes/lib/os",
        "@sys//:absl",
    ],
)
