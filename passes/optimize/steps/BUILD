load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "steps",
    srcs = [
        "clean_up.cc",
        "cold_paths.cc",
        "hoist_fields.cc",
        "hoist_invariants.cc",
        "hoist_reads.cc",
        "inline.cc",
        "propagate.cc",
        "sink.cc",
        "specialize.cc",
        "std_calls.h",
        "unbox.cc",
        "vacate_cells.cc",
        "vacate_elements.cc",
    ],
    hdrs = [
        "inline.h",
        "specialize.h",
        "steps.h",
        "vacate.h",
    ],
    visibility = ["//passes/optimize:__pkg__"],
    deps = [
        "//ir-schema/core",
        "//passes/lib/core",
        "//passes/lib/eval",
    ],
)
