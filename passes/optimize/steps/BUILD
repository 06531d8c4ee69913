load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "steps",
    srcs = [
        "analyses.cc",
        "hoist_fields.cc",
        "hoist_invariants.cc",
        "hoist_reads.cc",
        "inline.cc",
        "propagate.cc",
        "sink.cc",
        "specialize.cc",
        "std_calls.cc",
        "step_table.cc",
        "unbox.cc",
        "vacate_cells.cc",
        "vacate_elements.cc",
    ],
    hdrs = [
        "analyses.h",
        "call_site.h",
        "inline.h",
        "specialize.h",
        "std_calls.h",
        "step_table.h",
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
