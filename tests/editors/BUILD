load("//tests:python_test.bzl", "python_test")

[python_test(
    name = name,
    data = glob(
        ["*"],
        exclude = ["*_test.py"],
    ) + [
        "//docs",
        "//tests:shapes_sample.py",
    ],
    tags = ["extra"],
) for name in [
    "colours_test",
    "helix_test",
    "vim_test",
    "vscode_test",
]]
