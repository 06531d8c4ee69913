load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "parts",
    srcs = ["parts.cc"],
    hdrs = ["parts.h"],
    visibility = [
        "//drivers:__subpackages__",
        "//passes:__subpackages__",
    ],
    deps = [
        "//ir-schema:cc_proto",
        "//ir-schema/base",
    ],
)
