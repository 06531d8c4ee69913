load("//build:cc.bzl", "dawn_cc_library", "dawn_cc_test")

# The C that emit-c prints and emit-wasm compiles.
dawn_cc_library(
    name = "c",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = [
        "//drivers:__subpackages__",
        "//passes:__subpackages__",
    ],
    deps = ["//passes/lib"],
)

dawn_cc_test(
    name = "unit_test",
    srcs = glob(["*_test.cc"]),
    deps = [":c"],
)
