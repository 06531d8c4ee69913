filegroup(
    name = "docs",
    srcs = glob(["**/*.md"]),
    visibility = ["//tests:__subpackages__"],
)

# What `explain` prints.
filegroup(
    name = "errors",
    srcs = glob(["errors/*.md"]),
    visibility = ["//:__pkg__"],
)
