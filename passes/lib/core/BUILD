load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "core",
    srcs = [
        "batch_liveness.cc",
        "call_graph.cc",
        "clean_up.cc",
        "components.cc",
        "core_builder.cc",
        "core_library.cc",
        "definitions.cc",
        "instantiate.cc",
        "liveness.cc",
        "spill.cc",
    ],
    hdrs = [
        "aliases.h",
        "batch_liveness.h",
        "call_graph.h",
        "clean_up.h",
        "components.h",
        "core_builder.h",
        "core_library.h",
        "definitions.h",
        "instantiate.h",
        "liveness.h",
        "loans.h",
        "spill.h",
    ],
    visibility = [
        "//drivers:__subpackages__",
        "//fuzz:__subpackages__",
        "//passes:__subpackages__",
    ],
    deps = ["//ir-schema/core"],
)
