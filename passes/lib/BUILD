load("//build:cc.bzl", "dawn_cc_library", "dawn_cc_test")

package(default_visibility = [
    "//drivers:__subpackages__",
    "//passes:__subpackages__",
])

exports_files(
    ["error_codes.h"],
    visibility = ["//tests:__pkg__"],
)

dawn_cc_library(
    name = "lib",
    srcs = glob(
        ["*.cc"],
        exclude = [
            "*_test.cc",
            "testing.cc",
        ],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = ["testing.h"],
    ),
    # The evaluator inlines the runtime's arithmetic.
    copts = ["-ffp-contract=off"],
    deps = [
        "//ir-schema",
        "//runtime-c:runtime",
        "@sys//:re2",
        "@sys//:zlib",
    ],
)

dawn_cc_library(
    name = "testing",
    testonly = True,
    srcs = ["testing.cc"],
    hdrs = ["testing.h"],
    deps = [":lib"],
)

dawn_cc_test(
    name = "unit_test",
    srcs = glob(["*_test.cc"]),
    deps = [":testing"],
)
