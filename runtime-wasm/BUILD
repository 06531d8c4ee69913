filegroup(
    name = "runtime-wasm",
    srcs = glob(["*.mjs"]),
    visibility = ["//visibility:public"],
)
