load("//tests:python_test.bzl", "python_test")

PROGRAMS = glob(["*.dawn"]) + ["conversations.expected"]

python_test(
    name = "net_test",
    args = [
        "Native",
        "Jvm",
        "Tasks",
    ],
    data = PROGRAMS,
)

python_test(
    name = "sanitized_net_test",
    args = ["Sanitized"],
    data = PROGRAMS,
    main = "net_test.py",
    tags = ["extra"],
)
