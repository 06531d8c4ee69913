package(default_visibility = ["//:__pkg__"])

_TOOLS = [
    "dawn",
    "dawn-ir",
    "dawnc",
]

# bash-completion loads the file that is named after the command.
genrule(
    name = "completions",
    srcs = ["completion.sh"],
    outs = [name + ".in" for name in _TOOLS],
    cmd = "for out in $(OUTS); do cp $< $$out; done",
)

genrule(
    name = "manual",
    srcs = ["man_page.sh"] + ["//drivers:" + name for name in _TOOLS],
    outs = [name + ".1" for name in _TOOLS],
    cmd = " && ".join([
        "sh $(location man_page.sh) $(location //drivers:%s) >$(location %s.1)" % (name, name)
        for name in _TOOLS
    ]),
)
