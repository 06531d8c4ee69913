load("//tests:python_test.bzl", "python_test")

python_test(
    name = "gdb_test",
    data = glob(["*.dawn"]) + ["//docs"],
    tags = ["extra"],
)

python_test(
    name = "symbols_test",
    data = ["//tests:shapes_sample.py"],
    tags = ["extra"],
)
