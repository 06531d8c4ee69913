load("//build:cc.bzl", "dawn_library")
load("//build:generated.bzl", "stage_enumerators", "stage_rows", "text_file")

dawn_library(
    name = "pipeline",
    srcs = ["pipeline.cc"],
    hdrs = ["pipeline.h"],
    tests = ["pipeline_test.cc"],
    textual_hdrs = [
        "stage_enumerators.inc",
        "stage_rows.inc",
    ],
    visibility = [
        "//drivers:__subpackages__",
        "//ir-schema:__subpackages__",
        "//passes:__subpackages__",
    ],
    deps = ["@sys//:absl"],
)

text_file(
    name = "stage_enumerators",
    out = "stage_enumerators.inc",
    lines = stage_enumerators(),
)

text_file(
    name = "stage_rows",
    out = "stage_rows.inc",
    lines = stage_rows(),
)
