load("//tests:python_test.bzl", "python_test")

exports_files(["chromium.py"])

# They read the checkout itself, as a page may link to any file.
python_test(
    name = "pages_test",
    data = ["written_site.py"],
    tags = [
        "external",
        "local",
    ],
)

python_test(
    name = "search_test",
    data = [
        "chromium.py",
        "written_site.py",
    ],
    tags = [
        "external",
        "extra",
        "local",
    ],
)
