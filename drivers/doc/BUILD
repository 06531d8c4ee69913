load("//build:cc.bzl", "dawn_tool")

dawn_tool(
    name = "doc",
    deps = [
        "//drivers/analysis",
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
