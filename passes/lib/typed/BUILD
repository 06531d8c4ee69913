load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "typed",
    srcs = [
        "declarations.cc",
        "pattern_matrix.cc",
        "typed_builder.cc",
        "variance.cc",
    ],
    hdrs = [
        "declarations.h",
        "pattern_matrix.h",
        "std_names.h",
        "std_types.h",
        "typed_builder.h",
        "variance.h",
    ],
    visibility = [
        "//drivers:__subpackages__",
        "//passes:__subpackages__",
    ],
    deps = [
        "//ir-schema:primitives",
        "//ir-schema:std_table",
        "//ir-schema/typed",
        "//passes/lib/os",
    ],
)
