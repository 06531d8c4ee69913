load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "java",
    srcs = ["java.cc"],
    hdrs = ["java.h"],
    visibility = [
        "//ir-schema:__subpackages__",
        "//passes:__subpackages__",
    ],
    deps = [
        "//ir-schema:cc_proto",
        "//ir-schema/base",
        "//ir-schema/stream:record",
    ],
)
