load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "eval",
    srcs = [
        "ahead_of_time.cc",
        "counted_primitives.cc",
        "counted_primitives.h",
        "counted_steps.cc",
        "counts.cc",
        "evaluator.cc",
        "last_uses.cc",
        "plain_arrays.cc",
        "plain_arrays.h",
        "primitive_values.cc",
        "value.cc",
    ],
    hdrs = [
        "counts.h",
        "evaluator.h",
        "last_uses.h",
        "primitive_values.h",
        "value.h",
    ],
    # The evaluator inlines the runtime's arithmetic.
    copts = ["-ffp-contract=off"],
    visibility = [
        "//drivers:__subpackages__",
        "//passes:__subpackages__",
    ],
    deps = [
        "//ir-schema:host_primitives",
        "//ir-schema/core",
        "//passes/lib/core",
        "//passes/lib/os",
        "//runtime-c:runtime",
    ],
)
