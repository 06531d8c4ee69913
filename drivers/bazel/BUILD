# What becomes the repository PREFIX/share/dawn/bazel.
filegroup(
    name = "installed",
    srcs = glob([
        "*.bzl",
        "*.in",
    ]),
    visibility = ["//:__pkg__"],
)
