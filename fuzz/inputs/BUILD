load("//build:cc.bzl", "dawn_cc_binary", "dawn_cc_library")

# Set by `--config=fuzz`.
config_setting(
    name = "instrumented",
    define_values = {"fuzzer": "libfuzzer"},
)

_HARNESSES = {
    "archive": ["//drivers/packages"],
    "class_file": ["//drivers:fuzzed_java"],
    "ir_stream": ["//drivers/base"],
    "lsp_frames": ["//drivers/lsp"],
    "manifest": ["//drivers/packages"],
    "source": [
        "//drivers/analysis",
        "//drivers/fmt",
    ],
}

dawn_cc_library(
    name = "main",
    srcs = select({
        ":instrumented": ["fuzzer_main.cc"],
        "//conditions:default": ["replay_main.cc"],
    }),
    hdrs = ["harness.h"],
    linkopts = select({
        ":instrumented": ["-fsanitize=fuzzer"],
        "//conditions:default": [],
    }),
    deps = ["//drivers/base"],
    alwayslink = True,
)

[dawn_cc_binary(
    name = name,
    srcs = [name + ".cc"],
    deps = deps + [":main"],
) for name, deps in _HARNESSES.items()]

filegroup(
    name = "inputs",
    srcs = _HARNESSES.keys(),
)

filegroup(
    name = "replay",
    srcs = glob([
        "*.py",
        "found/**",
    ]) + [
        ":inputs",
        "//fuzz/packages",
    ],
    visibility = ["//tests:__subpackages__"],
)
