load("//build:cc.bzl", "dawn_cc_library")

dawn_cc_library(
    name = "staleness",
    srcs = ["staleness.cc"],
    hdrs = ["staleness.h"],
    visibility = [
        "//drivers/analysis:__pkg__",
        "//drivers/watch:__pkg__",
    ],
    deps = [
        "//ir-schema:std_table",
        "//ir-schema/core",
        "//ir-schema/syntax",
        "//ir-schema/typed",
        "@sys//:absl",
        "@sys//:xxhash",
    ],
)

dawn_cc_library(
    name = "modules",
    srcs = [
        "journal.cc",
        "mapping.cc",
        "module_store.cc",
        "schedule.cc",
    ],
    hdrs = [
        "journal.h",
        "mapping.h",
        "module_store.h",
        "schedule.h",
    ],
    visibility = ["//drivers/plan:__pkg__"],
    deps = [
        ":staleness",
        "//ir-schema/stream",
        "//passes/lib/cache",
        "//passes/lib/core",
        "//passes/lib/diagnostics",
        "@sys//:absl",
        "@sys//:xxhash",
    ],
)
