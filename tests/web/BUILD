load("//tests:python_test.bzl", "python_test")

python_test(
    name = "server_test",
    data = glob(["app/**"]) + [
        "serving.py",
        "//docs",
    ],
)

python_test(
    name = "notes_service_test",
    data = [
        "serving.py",
        "//examples",
    ],
)
