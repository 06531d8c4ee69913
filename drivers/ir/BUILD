load("//build:cc.bzl", "dawn_tool")

dawn_tool(
    name = "ir",
    deps = ["//drivers:building"],
)
