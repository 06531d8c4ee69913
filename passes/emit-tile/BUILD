load("//build:cc.bzl", "dawn_pass")

dawn_pass(name = "emit-tile")
