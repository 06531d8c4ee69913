package(default_visibility = ["//tests:__subpackages__"])

filegroup(
    name = "programs",
    srcs = glob([
        "faults/**",
        "java/**",
        "language/**",
    ]),
)

filegroup(
    name = "refused",
    srcs = glob(["refused/**"]),
)

filegroup(
    name = "lsp_client",
    srcs = ["bench/lsp_client.py"],
)

filegroup(
    name = "bench",
    srcs = glob([
        "bench/*.cc",
        "bench/*.dawn",
        "bench/*.h",
        "bench/*.ml",
        "bench/wide/*",
        "bench/*.py",
    ]),
)
