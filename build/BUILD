# Marks this folder as a Bazel package.
exports_files(["unicode_tables.py"])
