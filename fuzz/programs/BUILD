filegroup(
    name = "programs",
    srcs = glob([
        "**/*.py",
        "*.dawn",
    ]),
    visibility = ["//tests:__pkg__"],
)
