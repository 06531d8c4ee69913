load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "doc",
    srcs = [
        "doc_command.cc",
        "doc_json.cc",
        "manual.cc",
        "markdown.cc",
        "show.cc",
        "site.cc",
    ],
    hdrs = [
        "doc_command.h",
        "doc_json.h",
        "manual.h",
        "markdown.h",
        "show.h",
        "site.h",
    ],
    visibility = ["//drivers/cli:__pkg__"],
    deps = [
        "//drivers/analysis",
        "//drivers/base",
        "//drivers/packages",
        "//ir-schema:std_table",
        "//passes/check/names",
        "//passes/lib/base",
        "//passes/lib/os",
        "//passes/load:library",
        "@sys//:absl",
        "@sys//:cmark",
    ],
)

filegroup(
    name = "assets",
    srcs = [
        "search.js",
        "style.css",
    ],
    visibility = ["//:__pkg__"],
)
