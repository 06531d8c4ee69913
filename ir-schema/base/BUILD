load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "base",
    srcs = [
        "symbol.cc",
        "text_scanner.cc",
    ],
    hdrs = [
        "diagnostic.h",
        "enum_names.h",
        "status.h",
        "symbol.h",
        "text_scanner.h",
        "walk_memo.h",
    ],
    visibility = [
        "//drivers:__subpackages__",
        "//ir-schema:__subpackages__",
        "//passes:__subpackages__",
    ],
    deps = [
        "//ir-schema:enums",
        "@sys//:absl",
    ],
)
