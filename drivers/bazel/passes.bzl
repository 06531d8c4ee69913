"""Runs the toolchain as actions. Each reads only the files that it declares.

`dawn-ir compile` and `dawn-ir emit` plan the passes and their flags, as the drivers do. The rules
only name the files.
"""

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

def run_plan(ctx, arguments, passes, inputs, output, mnemonic, env = {}):
    """Runs a command of `dawn-ir`, which prints the program's errors if it has any.

    Args:
      ctx: the rule's.
      arguments: the command and its own, without `-o`.
      passes: the names of those that it may run.
      inputs: the other files that it reads, but for std.
      output: the file that it writes.
      mnemonic: the action's.
      env: for the outside tools that an emitter runs.
    """
    ctx.actions.run(
        executable = tool_file(ctx, "bin/dawn-ir"),
        arguments = arguments + ["-o", output.path],
        inputs = inputs + [tool_file(ctx, "share/dawn/std.ir")],
        tools = [tool_file(ctx, "libexec/dawn/" + name) for name in passes],
        outputs = [output],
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
