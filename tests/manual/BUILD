load("//tests:python_test.bzl", "python_test")

python_test(
    name = "reference_test",
    data = [
        "//docs",
        "//ir-schema:protos",
        "//passes/lib/lexer:spelling.h",
        "//tests:page_examples.py",
    ],
)
