load("//build:cc.bzl", "dawn_cc_library", "dawn_library")

# What the languages' codecs share.
dawn_cc_library(
    name = "record",
    hdrs = [
        "codec_support.h",
        "record.h",
    ],
    visibility = ["//ir-schema:__subpackages__"],
    deps = [
        "//ir-schema:cc_proto",
        "//ir-schema/base",
    ],
)

dawn_cc_library(
    name = "columns",
    srcs = ["columns.cc"],
    hdrs = ["columns.h"],
    visibility = [
        "//ir-schema:__subpackages__",
        "//passes/check/shelf:__pkg__",
    ],
    deps = [
        "@sys//:absl",
        "@sys//:protobuf_lite",
    ],
)

# The reader stands above the languages, as it migrates their old formats.
dawn_library(
    name = "stream",
    srcs = ["stream.cc"],
    hdrs = ["stream.h"],
    test_deps = [":columns"],
    tests = [
        "columns_test.cc",
        "stream_test.cc",
    ],
    visibility = [
        "//drivers:__subpackages__",
        "//fuzz:__subpackages__",
        "//ir-schema:__subpackages__",
        "//passes:__subpackages__",
    ],
    deps = [
        ":record",
        "//ir-schema:cc_proto",
        "//ir-schema/core",
        "//ir-schema/pipeline",
    ],
)
