load("@dawn//:defs.bzl", "dawn_binary", "dawn_jvm_binary", "dawn_tile_kernel", "dawn_wasm_binary")

_LIBRARIES = [
    "//bits",
    "//geometry",
]

dawn_binary(
    name = "native",
    srcs = ["main.dawn"],
    deps = _LIBRARIES,
)

dawn_jvm_binary(
    name = "jvm",
    srcs = ["main.dawn"],
    deps = _LIBRARIES,
)

dawn_wasm_binary(
    name = "wasm",
    srcs = ["main.dawn"],
    stubs = ["//bits:count.c"],
    deps = _LIBRARIES,
)

dawn_wasm_binary(
    name = "reactor",
    srcs = ["total.dawn"],
    reactor = True,
    deps = ["//geometry"],
)

dawn_tile_kernel(
    name = "kernel",
    srcs = ["kernel.dawn"],
    kernel = "kernel.kernel",
    deps = ["@dawn//:tileir"],
)

# Debian's Bazel cannot run java_library without a download.
genrule(
    name = "greeter",
    srcs = ["Greeter.java"],
    outs = ["greeter.jar"],
    cmd = "javac --release 17 -d $(@D)/classes $< && " +
          "jar --create --no-manifest --date=2000-01-01T00:00:00Z --file $@ -C $(@D)/classes .",
)

dawn_jvm_binary(
    name = "greet",
    srcs = ["greet.dawn"],
    jars = [":greeter"],
)
