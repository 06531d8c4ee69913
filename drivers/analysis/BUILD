load("//build:cc.bzl", "dawn_tool")

dawn_tool(
    name = "analysis",
    deps = [
        "//drivers:building",
        "//passes/check:library",
        "//passes/desugar:library",
        "//passes/evidence:library",
        "//passes/fold:library",
        "//passes/match:library",
        "//passes/parse:library",
        "//passes/traits:library",
    ],
)
