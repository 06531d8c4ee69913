load("//build:cc.bzl", "dawn_tool")

dawn_tool(
    name = "fmt",
    deps = [
        "//drivers:support",
        "//passes/load:library",
    ],
)
