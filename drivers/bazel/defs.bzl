"""Dawn's Bazel rules. docs/guide/bazel.md describes them."""

load(":package.bzl", "PACKAGE_ATTRS", "compile_package", "module_files", "runfiles_of", _DawnInfo = "DawnInfo")
load(":pkg_config.bzl", _dawn_pkg_config = "dawn_pkg_config")
load(":program.bzl", "C_ATTRS", "USES_C", "jvm_program", "native_program", "tile_kernel", "wasm_program")

DawnInfo = _DawnInfo
dawn_pkg_config = _dawn_pkg_config

_PROGRAM_ATTRS = dict(
    PACKAGE_ATTRS,
    main = attr.label(allow_single_file = [".dawn"], doc = "The one of `srcs` that has `main`. The default is the only one, or main.dawn."),
)

def _compile_program(ctx):
    modules = module_files(ctx)
    if ctx.file.main:
        entries = [path for path, file in modules.items() if file == ctx.file.main]
    else:
        entries = [path for path in modules if len(modules) == 1 or path == "main"]
    if not entries:
        fail("`main` must name one of `srcs`, unless there is only one or a main.dawn")
    return compile_package(ctx, "", modules, entries[0])

def _library_impl(ctx):
    info = compile_package(ctx, ctx.attr.package or ctx.label.name.replace("-", "_"), module_files(ctx))
    return [info, DefaultInfo(files = depset([info.ir]), runfiles = runfiles_of(ctx))]

dawn_library = rule(
    _library_impl,
    doc = "A package, whose modules others import as `use PACKAGE/PATH`.",
    attrs = dict(PACKAGE_ATTRS, package = attr.string(doc = "Its name. The default is the target's, with `_` for `-`.")),
    provides = [DawnInfo],
)

def _binary_impl(ctx):
    return [native_program(ctx, _compile_program(ctx))]

dawn_binary = rule(
    _binary_impl,
    doc = "A native executable.",
    attrs = dict(_PROGRAM_ATTRS, **C_ATTRS),
    executable = True,
    **USES_C
)

def _jvm_binary_impl(ctx):
    return [jvm_program(ctx, _compile_program(ctx))]

dawn_jvm_binary = rule(
    _jvm_binary_impl,
    doc = "NAME.jar, and a script that runs it.",
    attrs = _PROGRAM_ATTRS,
    executable = True,
)

def _wasm_binary_impl(ctx):
    return [wasm_program(ctx, _compile_program(ctx))]

dawn_wasm_binary = rule(
    _wasm_binary_impl,
    doc = "NAME.wasm, and a script that runs it under node.",
    attrs = dict(
        _PROGRAM_ATTRS,
        reactor = attr.bool(doc = "Export `dawn_turn` instead of `_start`."),
        stubs = attr.label_list(allow_files = [".c", ".h"], doc = "The C of `extern c`, as `cdeps` are not built for wasm."),
        cc = attr.string(default = "clang", doc = "The C compiler for WASI, with any flags."),
    ),
    executable = True,
)

def _tile_kernel_impl(ctx):
    return [tile_kernel(ctx, compile_package(ctx, "", module_files(ctx)))]

dawn_tile_kernel = rule(
    _tile_kernel_impl,
    doc = "A GPU kernel: NAME.tilebc, NAME.mlir, NAME.cu or NAME.cubin.",
    attrs = dict(
        PACKAGE_ATTRS,
        kernel = attr.string(mandatory = True, doc = "MODULE.FN, a `fn() -> TileProg`."),
        format = attr.string(default = "tilebc", values = ["tilebc", "mlir", "cu"], doc = "Bytecode, text or CUDA C++."),
        gpu_name = attr.string(doc = "Assemble a cubin for that architecture, such as sm_80."),
        tileiras = attr.string(default = "tileiras", doc = "The assembler."),
        nvcc = attr.string(default = "nvcc", doc = "For a format that the assembler lacks."),
    ),
)

def _test_impl(ctx):
    if bool(ctx.attr.library) == bool(ctx.attr.srcs):
        fail("give either `library` or `srcs`")
    info = ctx.attr.library[DawnInfo] if ctx.attr.library else compile_package(ctx, "", module_files(ctx))
    return [(jvm_program if ctx.attr.backend == "jvm" else native_program)(ctx, info, ["--tests"])]

dawn_test = rule(
    _test_impl,
    doc = "Runs `test` blocks.",
    attrs = dict(
        dict(PACKAGE_ATTRS, **C_ATTRS),
        library = attr.label(providers = [DawnInfo], doc = "Run this library's tests, instead of those in `srcs`."),
        backend = attr.string(default = "native", values = ["native", "jvm"], doc = "Where they run."),
    ),
    test = True,
    **USES_C
)
