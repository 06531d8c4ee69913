load("//runtime-c:part.bzl", "runtime_part")

# The entry and the heap of a wasm module. On any other platform these are empty.
runtime_part(
    name = "wasi",
    srcs = [
        "heap.c",
        "start.c",
    ],
)
