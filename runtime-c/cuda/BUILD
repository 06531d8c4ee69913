load("//runtime-c:part.bzl", "runtime_part")

# Sessions with NVIDIA's driver.
runtime_part(
    name = "cuda",
    srcs = ["cuda.c"],
    hdrs = ["driver.h"],
)
