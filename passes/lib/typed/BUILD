load("//build:cc.bzl", "dawn_cc_binary", "dawn_library")

dawn_library(
    name = "typed",
    srcs = [
        "declarations.cc",
        "java_types.cc",
        "pattern_matrix.cc",
        "typed_builder.cc",
        "variance.cc",
    ],
    hdrs = [
        "declarations.h",
        "java_types.h",
        "pattern_matrix.h",
        "source_places.h",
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
        "//ir-schema/java",
        "//ir-schema/typed",
        "//passes/lib/diagnostics",
        "//passes/lib/os",
    ],
)

dawn_cc_binary(
    name = "check_std_table",
    srcs = [
        "check_std_table.cc",
        "std_contract.cc",
        "std_contract.h",
    ],
    visibility = ["//visibility:public"],
    deps = [
        ":typed",
        "//ir-schema:std_table",
        "//ir-schema/base",
        "//ir-schema/stream",
        "@sys//:absl",
    ],
)
