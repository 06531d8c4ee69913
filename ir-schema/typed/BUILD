load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "typed",
    srcs = [
        "atoms.cc",
        "interface_outline.cc",
        "type.cc",
        "typed.cc",
        "typed_decode.cc",
        "typed_encode.cc",
        "typed_printer.cc",
    ],
    hdrs = [
        "atoms.h",
        "interface_outline.h",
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
        "//ir-schema/stream:columns",
        "//ir-schema/syntax",
    ],
)
