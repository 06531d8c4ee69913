load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "syntax",
    srcs = [
        "edition.cc",
        "syntax.cc",
    ],
    hdrs = [
        "arena.h",
        "edition.h",
        "syntax.h",
        "tree_codec.h",
        "tree_grammar.h",
        "views.h",
    ],
    tests = ["edition_test.cc"],
    visibility = [
        "//drivers:__subpackages__",
        "//ir-schema:__subpackages__",
        "//passes:__subpackages__",
    ],
    deps = [
        "//ir-schema:cc_proto",
        "//ir-schema:enums",
        "//ir-schema:rules",
        "//ir-schema:std_table",
        "//ir-schema/base",
        "//ir-schema/pipeline",
        "//ir-schema/stream",
        "//ir-schema/stream:columns",
    ],
)

exports_files(
    ["edition.h"],
    visibility = ["//tests:__pkg__"],
)
