load("//build:cc.bzl", "dawn_cc_binary")

package(default_visibility = ["//visibility:public"])

[dawn_cc_binary(
    name = name,
    srcs = [name + "_main.cc"],
    deps = [
        "//drivers/cli",
        "//drivers/targets",
    ],
) for name in [
    "dawn",
    "dawnc",
]]

dawn_cc_binary(
    name = "dawn-ir",
    srcs = ["dawn_ir_main.cc"],
    deps = [
        "//drivers/base",
        "//drivers/ir",
    ],
)

# The libraries of passes are visible to the drivers alone.
alias(
    name = "fuzzed_java",
    actual = "//passes/java-index:library",
    visibility = ["//fuzz/inputs:__pkg__"],
)
