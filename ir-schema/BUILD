load("@rules_cc//cc:defs.bzl", "cc_proto_library")
load("//build:cc.bzl", "dawn_cc_library", "dawn_cc_test")

filegroup(
    name = "protos",
    srcs = glob(["*.proto"]),
    visibility = ["//visibility:public"],
)

# buildifier: disable=native-proto
proto_library(
    name = "proto",
    srcs = [":protos"],
    visibility = ["//visibility:public"],
)

cc_proto_library(
    name = "cc_proto",
    deps = [":proto"],
)

genrule(
    name = "enums",
    srcs = [
        "enums.awk",
        ":protos",
    ],
    outs = ["enums.h"],
    cmd = "awk -f $(location enums.awk) $(locations :protos) >$@",
)

dawn_cc_library(
    name = "ir-schema",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]) + ["enums.h"],
    visibility = ["//passes/lib:__pkg__"],
    deps = [
        ":cc_proto",
        "@sys//:absl",
    ],
)

dawn_cc_test(
    name = "unit_test",
    srcs = glob(["*_test.cc"]),
    deps = [":ir-schema"],
)
