load("//build:cc.bzl", "dawn_cc_binary", "dawn_cc_library")

package(default_visibility = ["//visibility:public"])

_INSIDE = [
    ":__subpackages__",
    "//fuzz/inputs:__pkg__",
]

dawn_cc_library(
    name = "support",
    srcs = [
        "artifact.cc",
        "console.cc",
        "progress.cc",
        "stream_text.cc",
        "toolchain.cc",
    ],
    hdrs = [
        "artifact.h",
        "console.h",
        "json.h",
        "progress.h",
        "stream_text.h",
        "toolchain.h",
    ],
    visibility = _INSIDE,
    deps = [
        "//ir-schema/core",
        "//passes/lib/diagnostics",
        "//passes/lib/eval",
        "//passes/lib/jvm",
        "//passes/lib/lexer",
        "//passes/lib/os",
        "//passes/lib/typed",
    ],
)

_BUILDING = [
    "build_inputs",
    "c_compiler",
    "cache",
    "cache_limit",
    "compilation",
    "dependencies",
    "download",
    "file_tree",
    "jdk",
    "jvm_backend",
    "manifest_editor",
    "maven",
    "native_backend",
    "package_commands",
    "package_store",
    "pipeline",
    "script",
    "stub_compiler",
    "tile_backend",
    "wasm_backend",
]

dawn_cc_library(
    name = "building",
    srcs = [name + ".cc" for name in _BUILDING],
    hdrs = [name + ".h" for name in _BUILDING] + [
        "backend.h",
        "sha256.h",
    ],
    visibility = _INSIDE,
    deps = [
        ":support",
        "//passes/lib/c",
        "//passes/link:library",
        "//passes/load:library",
        "@sys//:archive",
    ],
)

dawn_cc_library(
    name = "driver",
    srcs = [
        "diagnostics_json.cc",
        "diagnostics_json.h",
        "driver.cc",
    ],
    hdrs = ["driver.h"],
    visibility = ["//visibility:private"],
    deps = [
        ":building",
        "//drivers/doc",
        "//drivers/fmt",
        "//drivers/lsp",
    ],
)

[dawn_cc_binary(
    name = name,
    srcs = [name + "_main.cc"],
    deps = [":driver"],
) for name in [
    "dawn",
    "dawnc",
]]

dawn_cc_binary(
    name = "dawn-ir",
    srcs = ["dawn_ir_main.cc"],
    deps = ["//drivers/ir"],
)

# The libraries of passes and tools are visible to the drivers alone.
[alias(
    name = name,
    actual = library,
    visibility = ["//fuzz/inputs:__pkg__"],
) for name, library in [
    ("fuzzed_java", "//passes/java-index:library"),
    ("fuzzed_tools", "//drivers/lsp"),
]]
