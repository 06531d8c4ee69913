load("//tests:python_test.bzl", "python_test")

PAGE = glob(
    ["**"],
    exclude = ["*_test.py"],
) + ["//tests/site:chromium.py"]

# It reads the checkout itself, as the manual that it searches may link to any file.
python_test(
    name = "demos_test",
    data = PAGE + ["//examples"],
    tags = [
        "external",
        "extra",
        "local",
    ],
)

[python_test(
    name = name,
    data = PAGE,
    tags = ["extra"],
) for name in [
    "effects_test",
    "host_test",
    "races_test",
]]

python_test(
    name = "protocol_test",
    data = PAGE,
)
