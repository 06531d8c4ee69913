"""The rules that other workspaces use. docs/guide/bazel.md describes them."""

load(
    "//drivers/bazel:defs.bzl",
    _DawnInfo = "DawnInfo",
    _dawn_binary = "dawn_binary",
    _dawn_jvm_binary = "dawn_jvm_binary",
    _dawn_library = "dawn_library",
    _dawn_pkg_config = "dawn_pkg_config",
    _dawn_test = "dawn_test",
    _dawn_tile_kernel = "dawn_tile_kernel",
    _dawn_wasm_binary = "dawn_wasm_binary",
)

DawnInfo = _DawnInfo
dawn_binary = _dawn_binary
dawn_jvm_binary = _dawn_jvm_binary
dawn_library = _dawn_library
dawn_pkg_config = _dawn_pkg_config
dawn_test = _dawn_test
dawn_tile_kernel = _dawn_tile_kernel
dawn_wasm_binary = _dawn_wasm_binary
