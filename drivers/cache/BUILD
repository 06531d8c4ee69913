load("//build:cc.bzl", "dawn_cc_library", "dawn_library")

dawn_library(
    name = "cache",
    srcs = [
        "cache.cc",
        "cache_limit.cc",
    ],
    hdrs = [
        "cache.h",
        "cache_limit.h",
    ],
    tests = ["cache_test.cc"],
    visibility = [
        "//drivers/packages:__pkg__",
        "//drivers/plan:__pkg__",
        "//drivers/targets:__pkg__",
    ],
    deps = [
        "//passes/lib/os",
        "@sys//:absl",
        "@sys//:re2",
        "@sys//:xxhash",
    ],
)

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
        "module_store.cc",
        "schedule.cc",
    ],
    hdrs = [
        "journal.h",
        "module_store.h",
        "schedule.h",
    ],
    visibility = ["//drivers/plan:__pkg__"],
    deps = [
        ":cache",
        ":staleness",
        "//ir-schema/stream",
        "//passes/lib/core",
        "//passes/lib/diagnostics",
        "@sys//:absl",
        "@sys//:xxhash",
    ],
)
