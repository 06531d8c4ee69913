load("@dawn//:defs.bzl", "dawn_library", "dawn_test")

dawn_library(
    name = "geometry",
    srcs = glob(["*.dawn"]),
    visibility = ["//visibility:public"],
)

dawn_test(
    name = "test",
    library = ":geometry",
)

dawn_test(
    name = "jvm_test",
    backend = "jvm",
    library = ":geometry",
)
