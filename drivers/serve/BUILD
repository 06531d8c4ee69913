load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "serve",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//drivers/cli:__pkg__"],
    deps = [
        "//drivers/base",
        "//drivers/doc",
        "//drivers/loopback",
        "//drivers/packages",
        "//drivers/plan",
        "//drivers/targets",
        "//drivers/watch",
        "//ir-schema/base",
        "//ir-schema/stream",
        "//passes/lib/diagnostics",
        "//passes/lib/os",
        "//passes/load:library",
        "@sys//:absl",
        "@sys//:re2",
    ],
)

filegroup(
    name = "assets",
    srcs = ["reload.js"],
    visibility = ["//:__pkg__"],
)
