load("//tests:python_test.bzl", "python_test")

AGAINST_RE2 = glob(["matcher/**"]) + [
    "cases.py",
    "oracle.cc",
    "//build:regex_tables.py",
    "//build:unicode_tables.py",
]

python_test(
    name = "against_re2_test",
    data = AGAINST_RE2,
)

python_test(
    name = "long_against_re2_test",
    data = AGAINST_RE2,
    env = {"PATTERNS": "50000"},
    main = "against_re2_test.py",
    tags = ["thorough"],
)

python_test(
    name = "log_analyser_test",
    data = [
        "//examples",
    ],
)
