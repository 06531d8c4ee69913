load("@rules_cc//cc:defs.bzl", "cc_proto_library")
load("//build:cc.bzl", "dawn_cc_library", "dawn_cc_test")
load("//build:generated.bzl", "stage_enumerators", "stage_rows", "text_file")

package(default_visibility = [
    ":__subpackages__",
    "//drivers:__subpackages__",
    "//passes:__subpackages__",
])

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

# Generated headers are slow to compile, so only the codecs see them.
cc_proto_library(
    name = "cc_proto",
    visibility = [":__subpackages__"],
    deps = [":proto"],
)

genrule(
    name = "enums_header",
    srcs = [
        "enums.awk",
        ":protos",
    ],
    outs = ["enums.h"],
    cmd = "awk -f $(location enums.awk) $(locations :protos) >$@",
)

dawn_cc_library(
    name = "enums",
    hdrs = ["enums.h"],
)

dawn_cc_library(
    name = "pipeline",
    srcs = ["pipeline.cc"],
    hdrs = ["pipeline.h"],
    textual_hdrs = [
        "stage_enumerators.inc",
        "stage_rows.inc",
    ],
    deps = ["@sys//:absl"],
)

text_file(
    name = "stage_enumerators",
    out = "stage_enumerators.inc",
    lines = stage_enumerators(),
)

text_file(
    name = "stage_rows",
    out = "stage_rows.inc",
    lines = stage_rows(),
)

dawn_cc_test(
    name = "pipeline_test",
    srcs = ["pipeline_test.cc"],
    deps = [":pipeline"],
)

exports_files(["pipeline.bzl"])

dawn_cc_library(
    name = "primitives",
    srcs = ["primitives.cc"],
    hdrs = ["primitives.h"],
    deps = ["@sys//:absl"],
)

dawn_cc_library(
    name = "std_table",
    srcs = ["std_table.cc"],
    hdrs = [
        "std_table.h",
        "std_table.inc",
    ],
    deps = [
        "//ir-schema/base",
        "@sys//:absl",
    ],
)
