load("//build:cc.bzl", "dawn_library")

dawn_library(
    name = "cli",
    srcs = [
        "build_inputs.cc",
        "diagnostics_json.cc",
        "driver.cc",
    ],
    hdrs = [
        "build_inputs.h",
        "diagnostics_json.h",
        "driver.h",
    ],
    visibility = ["//drivers:__pkg__"],
    deps = [
        "//drivers/base",
        "//drivers/doc",
        "//drivers/fmt",
        "//drivers/lsp",
        "//drivers/packages",
        "//drivers/plan",
        "//drivers/targets",
        "//ir-schema/base",
        "//passes/lib/diagnostics",
        "//passes/lib/os",
        "//passes/load:library",
        "@sys//:absl",
    ],
)
