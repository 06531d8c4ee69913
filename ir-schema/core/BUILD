load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "core",
    srcs = [
        "control_flow.cc",
        "core.cc",
        "core_codec.cc",
        "core_parser.cc",
        "core_printer.cc",
        "core_verifier.cc",
    ],
    hdrs = [
        "control_flow.h",
        "core.h",
        "core_codec.h",
    ],
    visibility = [
        "//drivers:__subpackages__",
        "//fuzz:__subpackages__",
        "//ir-schema:__subpackages__",
        "//passes:__subpackages__",
    ],
    deps = [
        "//ir-schema:cc_proto",
        "//ir-schema:enums",
        "//ir-schema:primitives",
        "//ir-schema:rules",
        "//ir-schema/base",
        "//ir-schema/java",
        "//ir-schema/stream",
    ],
)
