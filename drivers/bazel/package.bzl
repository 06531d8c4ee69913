"""Compiles one package, from `load` to `fold`."""

load("//ir-schema:pipeline.bzl", "MODULE_PASSES")
load(":passes.bzl", "TOOLCHAIN_ATTRS", "flag_for_each", "index_java", "run_plan")
load(":stubs.bzl", "StubsInfo", "find_stubs")

DawnInfo = provider(
    doc = "A compiled Dawn package.",
    fields = {
        "cc_info": "CcInfo: the C that it and its dependencies call.",
        "dependencies": "depset of File: the IR of all that it depends on, each after its own dependencies.",
        "ir": "File: its own IR, as `fold` wrote it.",
        "jars": "depset of File: its jars, and its dependencies'.",
        "java_indexes": "depset of File: the signatures of those jars, and of the JDK if it uses Java.",
        "libs": "depset of (string, string): a package among it and its dependencies, and a C library that it names.",
        "packages": "depset of (string, Label): its name and its dependencies', with their targets.",
        "stubs": "depset of struct: the sources in `cc_info` that may hold stubs.",
    },
)

def _jdk_if_used(uses_java, jars):
    return Label("//:jdk_index") if uses_java or jars else None

PACKAGE_ATTRS = dict(
    TOOLCHAIN_ATTRS,
    srcs = attr.label_list(allow_files = [".dawn"], doc = "The modules."),
    root = attr.string(doc = "The folder that module paths start in. The default is `src` if all `srcs` are there."),
    edition = attr.string(default = "0.98", values = ["0.67", "0.98", "0.102"], doc = "Of the language."),
    deps = attr.label_list(providers = [DawnInfo], doc = "The libraries that it imports."),
    cdeps = attr.label_list(providers = [CcInfo], aspects = [find_stubs], doc = "C libraries with the stubs of `extern c`."),
    libs = attr.string_list(doc = "The system's C libraries that the stubs call, such as `z` for libz."),
    jars = attr.label_list(allow_files = [".jar"], doc = "Jars for `use java`."),
    uses_java = attr.bool(doc = "Whether it has a `use java`. `jars` implies it."),
    data = attr.label_list(allow_files = True, doc = "Files that it needs when it runs."),
    _jdk = attr.label(default = _jdk_if_used),
)

def module_files(ctx):
    """Gives the rule's `srcs` by their module paths.

    Args:
      ctx: the rule's.

    Returns:
      A dict from string to File.
    """
    paths = []
    for file in ctx.files.srcs:
        path = file.short_path.split("/", 2)[2] if file.short_path.startswith("../") else file.short_path
        paths.append(path[len(file.owner.package):].lstrip("/")[:-len(".dawn")])
    root = ctx.attr.root or ("src" if all([path.startswith("src/") for path in paths]) else ".")
    start = "" if root == "." else root.rstrip("/") + "/"
    modules = {}
    for path, file in zip(paths, ctx.files.srcs):
        if not path.startswith(start) or path[len(start):] in modules:
            fail("%s is not under `root`, or has the module path of another file" % file.short_path)
        modules[path[len(start):]] = file
    return modules

def _packages(ctx, name, infos):
    packages = depset([(name, ctx.label)] if name else [], transitive = [info.packages for info in infos])
    owners = {}
    for package, label in packages.to_list():
        if owners.setdefault(package, label) != label:
            fail("%s and %s are both the package `%s`: set `package` on one" % (owners[package], label, package))
    return packages

def _is_library_name(name):
    return name[:1].replace("_", "a").isalnum() and all([c.isalnum() or c in "_.+-" for c in name.elems()])

def _libs_info(ctx):
    for name in ctx.attr.libs:
        if not _is_library_name(name):
            fail("`libs` takes names, such as \"z\" for libz, and %r is none" % name)
    flags = depset(["-l" + name for name in ctx.attr.libs])
    inputs = [cc_common.create_linker_input(owner = ctx.label, user_link_flags = flags)] if ctx.attr.libs else []
    return CcInfo(linking_context = cc_common.create_linking_context(linker_inputs = depset(inputs)))

def compile_package(ctx, name, modules, entry = ""):
    """Checks the modules, and lowers them to Core.

    Args:
      ctx: of a rule with PACKAGE_ATTRS.
      name: the package's. A program's is empty.
      modules: a dict from module path to File.
      entry: the path of the module that has `main`.

    Returns:
      A DawnInfo.
    """
    if not modules:
        fail("`srcs` is empty")
    infos = [target[DawnInfo] for target in ctx.attr.deps]
    direct = [info.ir for info in infos]
    dependencies = depset(
        transitive = [depset([info.ir], transitive = [info.dependencies], order = "postorder") for info in infos],
        order = "postorder",
    )
    own_indexes = list(ctx.files._jdk)
    for number, jar in enumerate(ctx.files.jars):
        own_indexes.append(ctx.actions.declare_file("%s.%d.index" % (ctx.label.name, number)))
        index_java(ctx, jar, own_indexes[-1])
    indexes = depset(own_indexes, transitive = [info.java_indexes for info in infos], order = "preorder")

    ir = ctx.actions.declare_file(ctx.label.name + ".ir")
    arguments = ["compile", "--package=" + name, "--edition=" + ctx.attr.edition, "--entry=" + entry]
    arguments += flag_for_each("--dep", dependencies.to_list()) + flag_for_each("--import", direct)
    arguments += flag_for_each("--java-index", indexes.to_list())
    arguments += ["%s=%s" % (path, file.path) for path, file in modules.items()]
    inputs = modules.values() + dependencies.to_list() + indexes.to_list()
    run_plan(ctx, arguments, MODULE_PASSES, inputs, ir, "DawnCompile")
    return DawnInfo(
        cc_info = cc_common.merge_cc_infos(
            cc_infos = [target[CcInfo] for target in ctx.attr.cdeps] + [_libs_info(ctx)] + [info.cc_info for info in infos],
        ),
        dependencies = dependencies,
        ir = ir,
        jars = depset(ctx.files.jars, transitive = [info.jars for info in infos], order = "preorder"),
        java_indexes = indexes,
        libs = depset([(name, library) for library in ctx.attr.libs], transitive = [info.libs for info in infos]),
        packages = _packages(ctx, name, infos),
        stubs = depset(transitive = [target[StubsInfo].stubs for target in ctx.attr.cdeps if StubsInfo in target] +
                                    [info.stubs for info in infos]),
    )

def runfiles_of(ctx, files = []):
    """Gives those files, the rule's `data`, and what its dependencies need when they run.

    Args:
      ctx: of a rule with PACKAGE_ATTRS.
      files: more that it needs.

    Returns:
      A runfiles object.
    """
    runfiles = ctx.runfiles(files + ctx.files.data)
    library = getattr(ctx.attr, "library", None)
    for target in ctx.attr.data + ctx.attr.deps + ctx.attr.cdeps + ([library] if library else []):
        runfiles = runfiles.merge(target[DefaultInfo].default_runfiles)
    return runfiles
