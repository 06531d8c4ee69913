load("//build:cc.bzl", "dawn_pass")

dawn_pass(
    name = "emit-jvm",
    test_data = ["//runtime-jvm:runtime"],
)
