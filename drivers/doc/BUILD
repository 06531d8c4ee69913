load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "doc",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//drivers/cli:__pkg__",
        "//drivers/serve:__pkg__",
    ],
    deps = [
        "//drivers/analysis",
        "//drivers/base",
        "//drivers/packages",
        "//ir-schema:std_table",
        "//passes/check/names",
        "//passes/lib/base",
        "//passes/lib/lexer",
        "//passes/lib/os",
        "//passes/load:library",
        "@sys//:absl",
        "@sys//:cmark_gfm",
        "@sys//:utf8proc",
    ],
)

filegroup(
    name = "assets",
    srcs = [
        "icon.svg",
        "page.js",
        "rank.js",
        "search.js",
        "style.css",
    ],
    visibility = ["//:__pkg__"],
)
