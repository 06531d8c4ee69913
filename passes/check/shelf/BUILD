load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "shelf",
    srcs = [
        "needs.cc",
        "shelf.cc",
    ],
    hdrs = [
        "needs.h",
        "shelf.h",
    ],
    visibility = ["//passes/check:__pkg__"],
    deps = [
        "//ir-schema:std_table",
        "//ir-schema/stream:columns",
        "//ir-schema/typed",
        "//passes/lib/typed",
        "@sys//:absl",
    ],
)
