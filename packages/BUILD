filegroup(
    name = "packages",
    srcs = glob(
        ["**"],
        exclude = ["BUILD"],
    ),
    visibility = ["//visibility:public"],
)
