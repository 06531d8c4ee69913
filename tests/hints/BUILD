load("//tests:python_test.bzl", "python_test")

python_test(name = "hints_test")
