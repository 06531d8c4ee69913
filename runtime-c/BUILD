load("@rules_cc//cc:defs.bzl", "cc_library")
load("//build:cc.bzl", "dawn_cc_test")

_PARTS = [
    "//runtime-c/cuda",
    "//runtime-c/heap",
    "//runtime-c/net",
    "//runtime-c/os",
    "//runtime-c/quick",
    "//runtime-c/threads",
    "//runtime-c/wasi",
]

_HEADERS = [
    "arrays.h",
    "cells.h",
    "compiler.h",
    "control.h",
    "dawn.h",
    "io.h",
    "jobs.h",
    "net.h",
    "numbers.h",
    "object.h",
    "text.h",
]

filegroup(
    name = "sources",
    srcs = _HEADERS + [
        "dawn_debug.h",
        "dawn_ffi.h",
        "dawn_loan.h",
        "gdb/dawn_gdb.py",
        "internal.h",
        "runtime.c",
    ] + [part + ":sources" for part in _PARTS],
    visibility = ["//visibility:public"],
)

cc_library(
    name = "internal",
    hdrs = _HEADERS + [
        "dawn_ffi.h",
        "dawn_loan.h",
        "internal.h",
    ],
    visibility = [":__subpackages__"],
)

# The parts call each other, which a linker allows only within one archive.
genrule(
    name = "archive",
    srcs = _PARTS,
    outs = ["libruntime.a"],
    cmd = "{ echo create $@; printf 'addlib %s\\n' $(SRCS) | grep -v '[.]pic[.]a$$'; echo save; } | $(AR) -DM",
    toolchains = ["@bazel_tools//tools/cpp:current_cc_toolchain"],
    visibility = [
        ":__subpackages__",
        "//:__pkg__",
    ],
)

cc_library(
    name = "runtime",
    srcs = ["libruntime.a"],
    hdrs = _HEADERS,
    linkopts = [
        "-lm",
        "-pthread",
    ],
    linkstatic = True,
    visibility = ["//visibility:public"],
)

dawn_cc_test(
    name = "unit_test",
    srcs = [
        "arrays_test.cc",
        "object_test.cc",
        "text_test.cc",
    ],
    deps = [":runtime"],
)
