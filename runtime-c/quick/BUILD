load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")
load("//runtime-c:part.bzl", "C_OPTIONS", "runtime_part")

# What the objects from emit-x64 need besides the rest of the runtime.
runtime_part(
    name = "quick",
    srcs = [
        "outlined.c",
        "parts.c",
        "trace.c",
    ],
    hdrs = [
        "part.h",
        "quick.h",
    ],
)

cc_library(
    name = "part",
    hdrs = ["part.h"],
    visibility = ["//passes/emit-x64:__pkg__"],
    deps = ["//runtime-c:internal"],
)

# It has all of the runtime, under names that its loader can look up.
cc_binary(
    name = "host",
    srcs = [
        "host.c",
        "loader.c",
        "part.h",
        "quick.h",
    ],
    additional_linker_inputs = ["//runtime-c:archive"],
    copts = C_OPTIONS,
    linkopts = [
        "-no-pie",
        "-rdynamic",
        "-Wl,--whole-archive,$(location //runtime-c:archive),--no-whole-archive",
        "-Wl,--as-needed",
        "-lm",
        "-pthread",
    ],
    visibility = ["//:__pkg__"],
    deps = ["//runtime-c:internal"],
)
