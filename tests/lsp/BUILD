load("//tests:python_test.bzl", "python_test")

EDITOR = [
    "editing.py",
    "//corpora:lsp_client",
]

[python_test(
    name = name + "_test",
    data = EDITOR,
) for name in [
    "actions",
    "annotations",
    "completion",
    "diagnostics",
    "navigation",
    "protocol",
]]

python_test(
    name = "endurance_test",
    data = EDITOR + ["//corpora:programs"],
)
