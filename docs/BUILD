filegroup(
    name = "docs",
    srcs = glob(["**/*.md"]),
    visibility = ["//tests:__subpackages__"],
)
