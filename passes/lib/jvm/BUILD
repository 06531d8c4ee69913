load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "jvm",
    srcs = [
        "class_reader.cc",
        "jar.cc",
        "zip.cc",
    ],
    hdrs = [
        "byte_reader.h",
        "class_reader.h",
        "jar.h",
        "zip.h",
    ],
    tests = ["zip_test.cc"],
    visibility = [
        "//drivers:__subpackages__",
        "//fuzz:__subpackages__",
        "//passes:__subpackages__",
    ],
    deps = [
        "//ir-schema/base",
        "//ir-schema/java",
        "//ir-schema/stream",
        "//passes/lib/os",
        "@sys//:archive",
        "@sys//:re2",
        "@sys//:zlib",
    ],
)
