load("//build:cc.bzl", "dawn_cc_library")
load("//build:generated.bzl", "constants_header", "text_file")
load(":tool_flags.bzl", "C_FLAGS", "C_LIBRARIES", "EMITTED_C_FLAGS", "FAST_C_FLAGS", "JVM_FLAGS")

# What becomes the repository PREFIX/share/dawn/bazel.
filegroup(
    name = "installed",
    srcs = glob([
        "*.bzl",
        "**/*.in",
    ]),
    visibility = ["//:__pkg__"],
)

dawn_cc_library(
    name = "actions",
    srcs = ["actions.cc"],
    hdrs = ["actions.h"],
    visibility = ["//drivers/ir:__pkg__"],
    deps = [
        "//drivers/base",
        "//drivers/plan",
        "//drivers/targets",
        "//ir-schema/base",
        "//passes/lib/base",
        "//passes/lib/os",
        "@sys//:absl",
    ],
)

text_file(
    name = "tool_flags_header",
    out = "tool_flags.h",
    lines = constants_header(
        kCFlags = C_FLAGS,
        kCLibraries = C_LIBRARIES,
        kEmittedCFlags = EMITTED_C_FLAGS,
        kFastCFlags = FAST_C_FLAGS,
        kJvmFlags = JVM_FLAGS,
    ),
)

dawn_cc_library(
    name = "tool_flags",
    hdrs = ["tool_flags.h"],
    visibility = [
        "//drivers/packages:__pkg__",
        "//drivers/targets:__pkg__",
    ],
)
