load("//runtime-c:part.bzl", "runtime_part")

# What a program asks of the operating system.
runtime_part(
    name = "os",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
)
