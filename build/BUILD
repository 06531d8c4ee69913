# Marks this folder as a Bazel package.
