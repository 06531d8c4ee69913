load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "core",
    srcs = [
        "call_graph.cc",
        "core_builder.cc",
        "core_library.cc",
        "liveness.cc",
    ],
    hdrs = [
        "call_graph.h",
        "core_builder.h",
        "core_library.h",
        "liveness.h",
    ],
    visibility = [
        "//drivers:__subpackages__",
        "//fuzz:__subpackages__",
        "//passes:__subpackages__",
    ],
    deps = ["//ir-schema/core"],
)
