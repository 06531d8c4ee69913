load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "stream",
    srcs = ["stream.cc"],
    hdrs = [
        "codec_support.h",
        "stream.h",
    ],
    tests = ["stream_test.cc"],
    visibility = [
        "//drivers:__subpackages__",
        "//ir-schema:__subpackages__",
        "//passes:__subpackages__",
    ],
    deps = [
        "//ir-schema:cc_proto",
        "//ir-schema:pipeline",
        "//ir-schema/base",
    ],
)
