load("//build:cc.bzl", "dawn_cc_library", "dawn_library")
load("//build:generated.bzl", "lowering_header", "lowering_libraries", "text_file")

text_file(
    name = "lowering_header",
    out = "lowering_table.h",
    lines = lowering_header(),
)

dawn_cc_library(
    name = "lowering_table",
    hdrs = ["lowering_table.h"],
    deps = ["//ir-schema/pipeline"] + lowering_libraries(),
)

dawn_library(
    name = "analysis",
    srcs = [
        "analysis.cc",
        "describe.cc",
        "doc_links.cc",
        "lowering.cc",
        "mentions.cc",
        "outline.cc",
    ],
    hdrs = [
        "analysis.h",
        "describe.h",
        "doc_links.h",
        "lowering.h",
        "mentions.h",
        "module.h",
        "outline.h",
    ],
    visibility = [
        "//drivers/doc:__pkg__",
        "//drivers/lsp:__pkg__",
        "//drivers/repl:__pkg__",
        "//fuzz/inputs:__pkg__",
    ],
    deps = [
        ":lowering_table",
        "//drivers/base",
        "//drivers/cache:staleness",
        "//drivers/packages",
        "//ir-schema:std_table",
        "//ir-schema/core",
        "//ir-schema/pipeline",
        "//ir-schema/syntax",
        "//ir-schema/typed",
        "//passes/check:library",
        "//passes/check/foreign",
        "//passes/check/index",
        "//passes/fold:library",
        "//passes/lib/base",
        "//passes/lib/core",
        "//passes/lib/diagnostics",
        "//passes/lib/lexer",
        "//passes/lib/os",
        "//passes/lib/typed",
        "//passes/load:library",
        "//passes/parse:library",
        "@sys//:absl",
        "@sys//:re2",
    ],
)
