load("//runtime-c:part.bzl", "runtime_part")

# Sockets, and waiting for them.
runtime_part(
    name = "net",
    srcs = glob(["*.c"]),
    hdrs = ["poller.h"],
)
