load("//runtime-c:part.bzl", "runtime_part")

# Allocation, and the sequences behind arrays and strings.
runtime_part(
    name = "heap",
    srcs = [
        "cycles.c",
        "memory.c",
        "pages.c",
        "sequences.c",
        "strings.c",
    ],
)
