load("//build:cc.bzl", "dawn_cc_binary", "dawn_library")

dawn_library(
    name = "tables",
    srcs = ["tables.cc"],
    hdrs = ["tables.h"],
    tests = ["tables_test.cc"],
    deps = [
        "//ir-schema:options_cc_proto",
        "//ir-schema/base:status",
        "@sys//:absl",
        "@sys//:protobuf",
    ],
)

dawn_cc_binary(
    name = "generator",
    srcs = ["main.cc"],
    visibility = ["//ir-schema:__pkg__"],
    deps = [":tables"],
)
