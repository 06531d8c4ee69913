load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "cache",
    srcs = [
        "cache.cc",
        "cache_limit.cc",
    ],
    hdrs = [
        "cache.h",
        "cache_limit.h",
    ],
    tests = ["cache_test.cc"],
    visibility = [
        "//drivers:__subpackages__",
        "//passes:__subpackages__",
    ],
    deps = [
        "//passes/lib/os",
        "@sys//:absl",
        "@sys//:re2",
        "@sys//:xxhash",
    ],
)
