load("//tests:python_test.bzl", "python_test")

python_test(
    name = "server_test",
    data = ["explorer.py"],
)

python_test(
    name = "page_test",
    data = [
        "explorer.py",
        "//tests/site:chromium.py",
    ],
    tags = ["extra"],
)
