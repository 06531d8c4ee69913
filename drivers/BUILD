load("//build:cc.bzl", "dawn_cc_binary", "dawn_cc_library")

package(default_visibility = ["//visibility:public"])

# Apart from the driver, as compiling std needs dawn-ir.
dawn_cc_library(
    name = "support",
    srcs = [
        "console.cc",
        "stream_text.cc",
        "toolchain.cc",
    ],
    hdrs = [
        "console.h",
        "stream_text.h",
        "toolchain.h",
    ],
    visibility = ["//visibility:private"],
    deps = ["//passes/lib"],
)

dawn_cc_library(
    name = "driver",
    srcs = [
        "cache.cc",
        "compilation.cc",
        "driver.cc",
        "pipeline.cc",
        "process.cc",
    ],
    hdrs = [
        "backend.h",
        "cache.h",
        "compilation.h",
        "driver.h",
        "pipeline.h",
        "process.h",
    ],
    visibility = ["//visibility:private"],
    deps = [
        ":support",
        "//passes/load:library",
    ],
)

dawn_cc_binary(
    name = "dawnc",
    srcs = [
        "c_compiler.cc",
        "c_compiler.h",
        "dawnc_main.cc",
    ],
    deps = [":driver"],
)

dawn_cc_binary(
    name = "dawn-ir",
    srcs = ["dawn_ir_main.cc"],
    deps = [
        ":support",
        "//passes/link:library",
    ],
)
