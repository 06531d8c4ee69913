"""For a workspace that builds the toolchain from this source."""

load("//build:dependencies.bzl", "dawn_dependencies")

dawn_workspace = dawn_dependencies
