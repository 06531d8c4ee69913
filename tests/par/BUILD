load("//tests:python_test.bzl", "python_test")

python_test(
    name = "threads_test",
    data = ["//corpora:programs"],
)

python_test(
    name = "races_test",
    data = [
        "stress.dawn",
        "//corpora:programs",
    ],
    tags = ["extra"],
)
