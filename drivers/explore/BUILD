load("//build:cc.bzl", "dawn_library")
load("//build:dependencies.bzl", "CODEMIRROR_FILES")

dawn_library(
    name = "explore",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//drivers/cli:__pkg__"],
    deps = [
        "//drivers/base",
        "//drivers/loopback",
        "//drivers/lsp",
        "//drivers/packages",
        "//drivers/plan",
        "//drivers/targets",
        "//ir-schema/base",
        "//ir-schema/core",
        "//ir-schema/stream",
        "//ir-schema/syntax",
        "//ir-schema/typed",
        "//passes/fold:library",
        "//passes/lib/diagnostics",
        "//passes/lib/jvm",
        "//passes/lib/os",
        "//passes/link:library",
        "//passes/load:library",
        "@sys//:absl",
        "@sys//:re2",
    ],
)

genrule(
    name = "copy_codemirror",
    srcs = ["@codemirror//:files"],
    outs = ["codemirror/" + name for name in CODEMIRROR_FILES],
    cmd = "cp $(SRCS) $(RULEDIR)/codemirror",
)

filegroup(
    name = "assets",
    srcs = glob(
        [
            "examples/*.dawn",
            "page/*",
        ],
        exclude = ["page/*.d.ts"],
    ) + [":copy_codemirror"],
    visibility = ["//:__pkg__"],
)
