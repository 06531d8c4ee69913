# Marks this folder as a Bazel package.
exports_files([
    "number_modules.py",
    "package.py",
    "unicode_tables.py",
])
