load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "targets",
    srcs = [
        "inputs.cc",
        "jvm.cc",
        "native.cc",
        "options.cc",
        "planner.cc",
        "tile.cc",
        "wasm.cc",
    ],
    hdrs = [
        "inputs.h",
        "options.h",
        "planner.h",
        "target.h",
    ],
    tests = ["planner_test.cc"],
    visibility = [
        "//drivers:__pkg__",
        "//drivers/bazel:__pkg__",
        "//drivers/cli:__pkg__",
        "//drivers/ir:__pkg__",
        "//drivers/repl:__pkg__",
    ],
    deps = [
        "//drivers/base",
        "//drivers/bazel:tool_flags",
        "//drivers/packages",
        "//drivers/plan",
        "//ir-schema:std_table",
        "//ir-schema/base",
        "//ir-schema/pipeline",
        "//passes/lib/base",
        "//passes/lib/cache",
        "//passes/lib/jvm",
        "//passes/lib/os",
        "//passes/load:library",
        "@sys//:absl",
        "@sys//:re2",
    ],
)
