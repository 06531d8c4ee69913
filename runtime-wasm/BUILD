filegroup(
    name = "runtime-wasm",
    srcs = ["run.mjs"],
    visibility = ["//visibility:public"],
)
