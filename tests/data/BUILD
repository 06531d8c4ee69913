load("//tests:python_test.bzl", "python_test")

python_test(
    name = "csv_test",
    data = ["csv_copy.dawn"],
)

python_test(
    name = "time_test",
    data = ["time_answers.dawn"],
)

python_test(
    name = "every_zone_test",
    data = ["time_answers.dawn"],
    env = {"EVERY_ZONE": "1"},
    main = "time_test.py",
    tags = ["thorough"],
)

python_test(
    name = "fuzzer_test",
    data = ["//fuzz/inputs:replay"],
    tags = ["extra"],
)
