load("@rules_cc//cc:defs.bzl", "cc_library", "cc_proto_library")
load("//build:cc.bzl", "dawn_cc_library")

package(default_visibility = [
    ":__subpackages__",
    "//drivers:__subpackages__",
    "//passes:__subpackages__",
])

_LANGUAGES = glob(
    ["*.proto"],
    exclude = ["options.proto"],
)

filegroup(
    name = "protos",
    srcs = glob(["*.proto"]),
    visibility = ["//visibility:public"],
)

# Installed beside them, as protoc alone does not always bring it.
genrule(
    name = "descriptor",
    srcs = ["@sys//:google/protobuf/descriptor.proto"],
    outs = ["google/protobuf/descriptor.proto"],
    cmd = "cp $< $@",
    visibility = ["//:__pkg__"],
)

# buildifier: disable=native-proto
proto_library(
    name = "options_proto",
    srcs = ["options.proto"],
    deps = ["@com_google_protobuf//:descriptor_proto"],
)

cc_proto_library(
    name = "options_cc_proto",
    visibility = ["//ir-schema/generator:__pkg__"],
    deps = [":options_proto"],
)

# The prefixes change no import. They send what a user's `cc_proto_library`
# generates to another folder than that of `:messages`.
# buildifier: disable=native-proto
proto_library(
    name = "proto",
    srcs = _LANGUAGES,
    import_prefix = "ir-schema",
    strip_import_prefix = "/ir-schema",
    visibility = ["//visibility:public"],
    exports = [":options_proto"],
    deps = [":options_proto"],
)

genrule(
    name = "tables",
    srcs = [
        ":options_proto",
        ":proto",
    ],
    outs = [
        "enums.h",
        "rules.cc",
        "rules.h",
        "without_rules.pb",
    ],
    cmd = "$(location //ir-schema/generator) $(RULEDIR) $(SRCS)",
    tools = ["//ir-schema/generator"],
)

genrule(
    name = "messages",
    srcs = ["without_rules.pb"],
    outs = [name.replace(".proto", suffix) for name in _LANGUAGES for suffix in [
        ".pb.cc",
        ".pb.h",
    ]],
    cmd = "$(location @sys//:protoc) --descriptor_set_in=$< --cpp_out=$(RULEDIR)/.. " +
          " ".join(["ir-schema/" + name for name in _LANGUAGES]),
    tools = ["@sys//:protoc"],
)

# Generated headers are slow to compile, so only the codecs see them.
cc_library(
    name = "cc_proto",
    srcs = [name.replace(".proto", ".pb.cc") for name in _LANGUAGES],
    hdrs = [name.replace(".proto", ".pb.h") for name in _LANGUAGES],
    linkstatic = True,
    visibility = [":__subpackages__"],
    deps = ["@sys//:protobuf_lite"],
)

dawn_cc_library(
    name = "enums",
    hdrs = ["enums.h"],
)

dawn_cc_library(
    name = "rules",
    srcs = ["rules.cc"],
    hdrs = ["rules.h"],
    deps = ["//ir-schema/base:rule"],
)

exports_files(["pipeline.bzl"])

dawn_cc_library(
    name = "host_primitives",
    hdrs = glob(["host/*.inc"]),
)

dawn_cc_library(
    name = "primitives",
    srcs = ["primitives.cc"],
    hdrs = ["primitives.h"],
    deps = [
        ":host_primitives",
        "//ir-schema/pipeline",
        "@sys//:absl",
    ],
)

dawn_cc_library(
    name = "std_table",
    srcs = ["std_table.cc"],
    hdrs = [
        "std_table.h",
        "std_table.inc",
    ],
    deps = [
        "//ir-schema/base",
        "@sys//:absl",
    ],
)
