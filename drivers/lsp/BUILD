load("//build:cc.bzl", "dawn_tool")

dawn_tool(
    name = "lsp",
    deps = [
        "//drivers/analysis",
        "//drivers/fmt",
    ],
)
