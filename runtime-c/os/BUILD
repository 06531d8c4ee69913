load("//runtime-c:part.bzl", "runtime_part")

# What a program asks of the operating system.
runtime_part(
    name = "os",
    srcs = [
        "backtrace.c",
        "blocks.c",
        "clock.c",
        "console.c",
        "files.c",
        "input.c",
        "process.c",
        "signals.c",
        "start.c",
        "stubs.c",
    ],
)
