load("//build:cc.bzl", "dawn_cc_binary", "dawn_cc_library")

dawn_cc_library(
    name = "library",
    srcs = glob(["*/*.cc"]),
    hdrs = glob(["**/*.h"]),
    visibility = ["//drivers:__subpackages__"],
    deps = [
        "//ir-schema/base",
        "//ir-schema/java",
        "//ir-schema/typed",
        "//passes/lib/base",
        "//passes/lib/diagnostics",
        "//passes/lib/os",
        "//passes/lib/runner",
        "//passes/lib/typed",
        "@sys//:re2",
    ],
)

dawn_cc_binary(
    name = "check",
    srcs = ["main.cc"],
    visibility = ["//visibility:public"],
    deps = [":library"],
)
