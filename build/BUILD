load("@rules_cc//cc:defs.bzl", "cc_library")

exports_files([
    "number_modules.py",
    "package.py",
    "regex_tables.py",
    "unicode_tables.py",
])

# The `malloc` of every executable. `--custom_malloc` replaces it for a sanitizer.
cc_library(
    name = "allocator",
    srcs = ["allocator.c"],
    linkstatic = True,
    visibility = ["//:__subpackages__"],
    deps = ["@sys//:jemalloc"],
    alwayslink = True,
)
