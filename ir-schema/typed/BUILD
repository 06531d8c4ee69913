load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "typed",
    srcs = [
        "type.cc",
        "typed.cc",
        "typed_decode.cc",
        "typed_encode.cc",
        "typed_printer.cc",
    ],
    hdrs = [
        "type.h",
        "typed.h",
        "views.h",
    ],
    tests = [
        "type_test.cc",
        "typed_test.cc",
    ],
    visibility = [
        "//drivers:__subpackages__",
        "//ir-schema:__subpackages__",
        "//passes:__subpackages__",
    ],
    deps = [
        "//ir-schema:cc_proto",
        "//ir-schema:enums",
        "//ir-schema:primitives",
        "//ir-schema/base",
        "//ir-schema/java",
        "//ir-schema/stream",
        "//ir-schema/syntax",
    ],
)
