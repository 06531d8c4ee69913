"""C++ rules with the project's flags, which .bazelrc cannot give other workspaces."""

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_test")

_COPTS = [
    "-std=c++20",
    "-fno-exceptions",
    "-Wall",
    "-Wextra",
    "-Wno-maybe-uninitialized",
    "-Wno-missing-field-initializers",
    "-Wno-sign-compare",
]

def dawn_cc_library(name, copts = [], **kwargs):
    cc_library(name = name, copts = _COPTS + copts, linkstatic = True, **kwargs)

def dawn_cc_binary(name, **kwargs):
    """A static executable: a dozen of them start in the time of two dynamic ones."""
    cc_binary(name = name, copts = _COPTS, features = ["fully_static_link"], malloc = "//build:allocator", **kwargs)

def dawn_cc_test(name, deps = [], size = "small", **kwargs):
    cc_test(
        name = name,
        size = size,
        copts = _COPTS + ["-O0"],
        linkstatic = True,
        deps = deps + ["@sys//:gtest_main"],
        **kwargs
    )

def dawn_library(name, tests = [], test_deps = [], **kwargs):
    """Declares the library in this folder, and its unit tests.

    Args:
      name: the folder's.
      tests: the sources of `:unit_test`.
      test_deps: what they need besides the library.
      **kwargs: as for `cc_library`.
    """
    dawn_cc_library(name = name, **kwargs)
    if tests:
        dawn_cc_test(name = "unit_test", srcs = tests, deps = [name] + test_deps)

def dawn_pass(name, deps, test_data = []):
    """Declares the pass in this folder: `:library`, the executable `name`, and its tests.

    `:testdata_test` checks the cases in `testdata/`, and fails if there are none.

    Args:
      name: the executable's name.
      deps: what the library and `main.cc` need.
      test_data: files that the unit tests read.
    """
    tests = native.glob(["*_test.cc"])
    dawn_cc_library(
        name = "library",
        srcs = native.glob(["*.cc"], exclude = ["main.cc"] + tests),
        hdrs = native.glob(["*.h"]),
        visibility = ["//drivers:__subpackages__"],
        deps = deps,
    )
    dawn_cc_binary(
        name = name,
        srcs = ["main.cc"],
        visibility = ["//visibility:public"],
        deps = [":library"],
    )
    if tests:
        dawn_cc_test(name = "unit_test", srcs = tests, data = test_data, deps = [":library", "//passes/lib/testing"])
    native.sh_test(
        name = "testdata_test",
        srcs = ["//tests:run_python.sh"],
        args = ["tests/testdata_test.py", name],
        data = native.glob(["testdata/**", "README.md"]) + ["//:toolchain", "//tests:testdata_runner"],
    )
