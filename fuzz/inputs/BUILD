load("//build:cc.bzl", "dawn_cc_binary", "dawn_cc_library")

# Set by `--config=fuzz`.
config_setting(
    name = "instrumented",
    define_values = {"fuzzer": "libfuzzer"},
)

_HARNESSES = {
    "archive": ["//drivers:building"],
    "class_file": ["//drivers:fuzzed_java"],
    "ir_stream": ["//drivers:support"],
    "lsp_frames": ["//drivers:fuzzed_tools"],
    "manifest": ["//drivers:building"],
    "source": ["//drivers:fuzzed_tools"],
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
    deps = ["//drivers:support"],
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
    ]) + [":inputs"],
    visibility = ["//tests:__pkg__"],
)
