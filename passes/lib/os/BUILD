load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "os",
    srcs = [
        "files.cc",
        "leftovers.cc",
        "process.cc",
        "process_main.cc",
    ],
    hdrs = [
        "files.h",
        "leftovers.h",
        "process.h",
        "process_main.h",
    ],
    visibility = [
        "//drivers:__subpackages__",
        "//fuzz:__subpackages__",
        "//passes:__subpackages__",
    ],
    deps = ["//ir-schema/base"],
)
