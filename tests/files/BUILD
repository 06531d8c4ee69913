load("//tests:python_test.bzl", "python_test")

python_test(
    name = "guide_test",
    data = ["//docs"],
)
