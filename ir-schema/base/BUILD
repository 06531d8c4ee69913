load("//build:cc.bzl", "dawn_cc_library", "dawn_library")

dawn_library(
    name = "base",
    srcs = [
        "symbol.cc",
        "text_scanner.cc",
    ],
    hdrs = [
        "diagnostic.h",
        "enum_names.h",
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
        ":status",
        "//ir-schema:enums",
        "@sys//:absl",
    ],
)

# Apart from `:base`, which needs what the generator writes.
dawn_cc_library(
    name = "status",
    hdrs = ["status.h"],
    visibility = ["//ir-schema/generator:__pkg__"],
    deps = ["@sys//:absl"],
)

dawn_cc_library(
    name = "rule",
    hdrs = ["rule.h"],
    visibility = ["//ir-schema:__pkg__"],
    deps = [
        "//ir-schema:enums",
        "//ir-schema/pipeline",
    ],
)
