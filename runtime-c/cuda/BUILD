load("//runtime-c:part.bzl", "runtime_part")

# Sessions with NVIDIA's driver.
runtime_part(
    name = "cuda",
    srcs = [
        "modules.c",
        "queues.c",
        "session.c",
    ],
    hdrs = [
        "driver.h",
        "session.h",
    ],
)
