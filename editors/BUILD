# What becomes PREFIX/share/dawn/editors.
filegroup(
    name = "installed",
    srcs = glob(
        ["*/**"],
        exclude = ["**/node_modules/**"],
    ),
    visibility = ["//:__pkg__"],
)
