load("//tests:python_test.bzl", "python_test")

python_test(
    name = "coverage_test",
    data = glob(["sample/**"]),
)
