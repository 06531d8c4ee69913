load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "targets",
    srcs = [
        "c_compiler.cc",
        "jvm_backend.cc",
        "native_backend.cc",
        "stub_compiler.cc",
        "tile_backend.cc",
        "wasm_backend.cc",
    ],
    hdrs = [
        "c_compiler.h",
        "jvm_backend.h",
        "native_backend.h",
        "stub_compiler.h",
        "tile_backend.h",
        "wasm_backend.h",
    ],
    visibility = [
        "//drivers:__pkg__",
        "//drivers/cli:__pkg__",
        "//drivers/ir:__pkg__",
    ],
    deps = [
        "//drivers/base",
        "//drivers/cache",
        "//drivers/packages",
        "//drivers/plan",
        "//ir-schema/base",
        "//passes/lib/c",
        "//passes/lib/jvm",
        "//passes/lib/os",
        "@sys//:absl",
        "@sys//:re2",
    ],
)
