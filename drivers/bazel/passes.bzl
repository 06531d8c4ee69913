"""Runs passes as actions. Each reads only the files that it declares."""

TOOLCHAIN_ATTRS = {
    "_toolchain": attr.label(default = Label("//:toolchain"), cfg = "exec"),
}

def tool_file(ctx, path):
    """Gives the toolchain's file at that path under its prefix."""
    return [file for file in ctx.files._toolchain if file.path.endswith("/" + path)][0]

def tool_folder(ctx, path):
    """Gives the path of a folder under share/dawn, and the files in it."""
    marker = "/share/dawn/%s/" % path
    files = [file for file in ctx.files._toolchain if marker in file.path]
    return files[0].path.rpartition(marker)[0] + marker[:-1], files

def quote(word):
    """Gives the word as a shell reads it back."""
    return "'" + word.replace("'", "'\\''") + "'"

def flag_for_each(flag, files):
    """Gives `flag=path` for each file."""
    return ["%s=%s" % (flag, file.path) for file in files]

def run_passes(ctx, steps, inputs, output, mnemonic, stdin = None, extracts = False, env = {}):
    """Pipes passes into each other, and prints the program's errors if it has any.

    Args:
      ctx: the rule's.
      steps: each is a pass's name and then its arguments.
      inputs: the files that the arguments name.
      output: gets the last pass's stream.
      mnemonic: the action's.
      stdin: a stream for the first pass.
      extracts: whether `output` gets the file in that stream instead.
      env: for the outside tools that an emitter runs.
    """
    programs = [tool_file(ctx, "libexec/dawn/" + step[0]) for step in steps]
    reader = tool_file(ctx, "bin/dawn-ir")
    commands = [
        " ".join([quote(word) for word in [program.path] + step[1:]])
        for program, step in zip(programs, steps)
    ]
    if stdin:
        commands[0] += " <" + quote(stdin.path)
    out = quote(output.path)
    if extracts:
        command = " | ".join(commands + ["%s extract - -o %s" % (quote(reader.path), out)])
    else:
        command = "%s >%s || { %s verify %s; exit 1; }" % (" | ".join(commands), out, quote(reader.path), out)
    ctx.actions.run_shell(
        inputs = inputs + ([stdin] if stdin else []),
        tools = programs + [reader],
        outputs = [output],
        command = "set -o pipefail; " + command,
        env = env,
        mnemonic = mnemonic,
        progress_message = "%s %s" % (mnemonic, ctx.label),
    )

def index_java(ctx, file, output, is_jdk = False):
    """Writes the public signatures of a jar, or of a JDK's lib/modules."""
    tool = tool_file(ctx, "libexec/dawn/java-index")
    words = [tool.path] + (["--jdk", file.dirname + "/.."] if is_jdk else [file.path])
    ctx.actions.run_shell(
        inputs = [file],
        tools = [tool],
        outputs = [output],
        command = "%s >%s" % (" ".join([quote(word) for word in words]), quote(output.path)),
        mnemonic = "DawnJavaIndex",
    )
