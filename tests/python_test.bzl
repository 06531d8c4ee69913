"""A test that drives the built toolchain from outside."""

def python_test(name, main = None, args = [], data = [], **kwargs):
    # py_test's launcher needs a `python` on PATH, and Debian has none.
    main = main or name + ".py"
    native.sh_test(
        name = name,
        size = "large",
        srcs = ["//tests:run_python.sh"],
        args = [native.package_name() + "/" + main] + args,
        data = data + [main, "//tests:harness.py", "//:toolchain", "//ir-schema:pipeline.bzl"],
        **kwargs
    )
