load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "watch",
    srcs = [
        "notifier.cc",
        "notifier.h",
        "round.cc",
        "survey.cc",
        "watch.cc",
    ],
    hdrs = [
        "round.h",
        "survey.h",
        "watch.h",
    ],
    visibility = ["//drivers/cli:__pkg__"],
    deps = [
        "//drivers/base",
        "//drivers/cache:staleness",
        "//drivers/packages",
        "//passes/lib/os",
        "//passes/load:library",
        "@sys//:absl",
        "@sys//:re2",
    ],
)
