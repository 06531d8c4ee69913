load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "watch",
    srcs = [
        "notifier.cc",
        "round.cc",
        "survey.cc",
        "watch.cc",
    ],
    hdrs = [
        "notifier.h",
        "round.h",
        "survey.h",
        "watch.h",
    ],
    visibility = ["//drivers:__subpackages__"],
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
