workspace(name = "dawn")

load("//build:dependencies.bzl", "dawn_dependencies")

dawn_dependencies()
