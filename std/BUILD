load("//build:toolchain.bzl", "dawn_std")

package(default_visibility = ["//visibility:public"])

filegroup(
    name = "sources",
    srcs = glob(["**/*.dawn"]),
)

dawn_std(
    name = "std",
    srcs = glob(
        ["**/*.dawn"],
        exclude = ["test/**"],
    ),
    out = "std.ir",
    prelude = "prelude.dawn",
)
