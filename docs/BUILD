filegroup(
    name = "docs",
    srcs = glob(["**/*.md"]),
    visibility = ["//tests:__pkg__"],
)
