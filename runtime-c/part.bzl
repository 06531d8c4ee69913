"""A folder of the C runtime."""

load("@rules_cc//cc:defs.bzl", "cc_library")

C_OPTIONS = [
    "-std=c11",
    "-ffp-contract=off",
    "-fno-stack-protector",
    "-fomit-frame-pointer",
    "-Wall",
    "-Wextra",
]

def runtime_part(name, srcs, hdrs = []):
    """Declares the library `name`, and its files as `:sources`.

    Args:
      name: the folder's.
      srcs: its C files.
      hdrs: the headers that only they include.
    """
    cc_library(
        name = name,
        srcs = srcs,
        hdrs = hdrs,
        copts = C_OPTIONS,
        linkstatic = True,
        visibility = ["//runtime-c:__pkg__"],
        deps = ["//runtime-c:internal"],
    )
    native.filegroup(
        name = "sources",
        srcs = srcs + hdrs,
        visibility = ["//runtime-c:__pkg__"],
    )
