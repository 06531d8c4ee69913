load("//tests:python_test.bzl", "python_test")

python_test(name = "libraries_test")

python_test(
    name = "handles_test",
    data = ["//docs"],
)

python_test(
    name = "sqlite_test",
    data = [
        "backends.py",
        "//docs",
    ],
)

python_test(
    name = "http_test",
    data = [
        "backends.py",
        "fetch.dawn",
        "servers.py",
        "//docs",
    ],
)
