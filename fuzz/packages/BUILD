filegroup(
    name = "packages",
    srcs = glob(
        ["**"],
        exclude = ["BUILD"],
    ),
    visibility = ["//fuzz/inputs:__pkg__"],
)
