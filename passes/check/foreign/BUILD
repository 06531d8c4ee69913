load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "foreign",
    srcs = [
        "c_types.cc",
        "fallbacks.cc",
        "java_classes.cc",
        "java_generics.cc",
        "java_overloads.cc",
        "java_steps.cc",
    ],
    hdrs = [
        "c_types.h",
        "fallbacks.h",
        "java_classes.h",
        "java_generics.h",
        "java_overloads.h",
        "java_steps.h",
    ],
    visibility = [
        "//drivers:__subpackages__",
        "//passes/check:__pkg__",
        "//passes/check/declare:__pkg__",
        "//passes/check/infer:__pkg__",
    ],
    deps = [
        "//ir-schema:std_table",
        "//ir-schema/java",
        "//ir-schema/syntax",
        "//ir-schema/typed",
        "//passes/lib/base",
        "//passes/lib/diagnostics",
        "//passes/lib/typed",
        "@sys//:absl",
    ],
)
