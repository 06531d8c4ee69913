load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "syntax",
    srcs = ["syntax.cc"],
    hdrs = [
        "syntax.h",
        "tree_grammar.h",
    ],
    visibility = [
        "//drivers:__subpackages__",
        "//ir-schema:__subpackages__",
        "//passes:__subpackages__",
    ],
    deps = [
        "//ir-schema:cc_proto",
        "//ir-schema:enums",
        "//ir-schema:pipeline",
        "//ir-schema:rules",
        "//ir-schema/base",
        "//ir-schema/stream",
    ],
)
