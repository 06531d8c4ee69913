load("//tests:python_test.bzl", "python_test")

python_test(
    name = "site_test",
    data = ["app.py"],
)

python_test(
    name = "serve_test",
    data = ["app.py"],
)

python_test(
    name = "reload_test",
    data = [
        "app.py",
        "//tests/site:chromium.py",
    ],
    tags = ["extra"],
)

python_test(
    name = "proxy_test",
    data = ["app.py"],
)
