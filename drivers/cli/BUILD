load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "cli",
    srcs = [
        "compile_commands.cc",
        "diagnostics_json.cc",
        "driver.cc",
        "request.cc",
        "spare_inputs.cc",
    ],
    hdrs = [
        "compile_commands.h",
        "diagnostics_json.h",
        "driver.h",
        "request.h",
        "spare_inputs.h",
    ],
    visibility = ["//drivers:__pkg__"],
    deps = [
        "//drivers/base",
        "//drivers/doc",
        "//drivers/fmt",
        "//drivers/lsp",
        "//drivers/packages",
        "//drivers/plan",
        "//drivers/repl",
        "//drivers/targets",
        "//drivers/watch",
        "//ir-schema/base",
        "//passes/lib/base",
        "//passes/lib/diagnostics",
        "//passes/lib/os",
        "@sys//:absl",
    ],
)
