load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "loopback",
    srcs = [
        "browser.cc",
        "http.cc",
        "job.cc",
        "proxy.cc",
        "server.cc",
    ],
    hdrs = [
        "browser.h",
        "http.h",
        "job.h",
        "proxy.h",
        "server.h",
    ],
    visibility = ["//drivers:__subpackages__"],
    deps = [
        "//drivers/base",
        "//drivers/watch",
        "//ir-schema/base",
        "//passes/lib/base",
        "//passes/lib/os",
        "@sys//:absl",
        "@sys//:event",
        "@sys//:re2",
    ],
)
