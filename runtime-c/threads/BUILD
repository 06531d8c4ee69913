load("//runtime-c:part.bzl", "runtime_part")

# What only a program that offers jobs has. It is compiled with that program.
runtime_part(
    name = "threads",
    srcs = [
        "counts.c",
        "jobs.c",
        "marks.c",
    ],
)
