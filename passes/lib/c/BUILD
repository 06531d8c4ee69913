load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "c",
    srcs = [
        "c_syntax.cc",
        "compiler_command.cc",
        "debug_info.cc",
        "emit_c.cc",
        "pieces.cc",
        "row_types.cc",
        "slow_paths.cc",
        "static_data.cc",
        "stub_faults.cc",
        "stubs.cc",
        "unit_printer.cc",
    ],
    hdrs = [
        "c_syntax.h",
        "compiler_command.h",
        "debug_info.h",
        "emit_c.h",
        "pieces.h",
        "row_types.h",
        "slow_paths.h",
        "static_data.h",
        "stub_faults.h",
        "stubs.h",
        "unit_printer.h",
    ],
    test_deps = ["//passes/lib/testing"],
    tests = [
        "c_syntax_test.cc",
        "slow_paths_test.cc",
    ],
    visibility = [
        "//drivers:__subpackages__",
        "//passes:__subpackages__",
    ],
    deps = [
        "//ir-schema/base",
        "//ir-schema/core",
        "//ir-schema/stream",
        "//passes/lib/core",
        "//passes/lib/native",
        "//passes/lib/os",
        "@sys//:re2",
    ],
)
