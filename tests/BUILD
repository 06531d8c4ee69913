load(":python_test.bzl", "python_test")

exports_files([
    "harness.py",
    "page_examples.py",
    "run_python.sh",
    "shapes_sample.py",
])

# What `dawn_pass` runs on each pass's testdata.
filegroup(
    name = "testdata_runner",
    srcs = glob(["snapshots/*.py"]) + [
        "harness.py",
        "testdata_test.py",
        "//ir-schema:pipeline.bzl",
    ],
    visibility = ["//passes:__subpackages__"],
)

[python_test(
    name = "corpus_" + way,
    args = [way],
    data = ["//corpora:programs"],
    main = "corpus_test.py",
    tags = ["extra"] if way.startswith("sanitized") or way in ("wasm_Os", "jvm_parts") else [],
) for way in [
    "O0",
    "O2",
    "x64",
    "x64_parts",
    "jvm_parts",
    "jvm_O0",
    "jvm_O2",
    "wasm_O2",
    "wasm_Os",
    "evaluated_after_match",
    "evaluated_after_own",
    "sanitized_O0",
    "sanitized_O1",
]]

filegroup(
    name = "costs",
    srcs = glob(["costs/**"]),
)

[python_test(
    name = "costs_" + way,
    args = [way],
    data = [":costs"],
    main = "costs_test.py",
) for way in [
    "O2",
    "jvm_O2",
    "evaluated_after_match",
]]

[python_test(
    name = "long_costs_" + way,
    args = [
        way,
        "long",
    ],
    data = [":costs"],
    main = "costs_test.py",
    tags = ["thorough"],
) for way in [
    "O0",
    "O2",
    "jvm_O0",
    "jvm_O2",
    "wasm",
    "evaluated_after_match",
    "evaluated_after_own",
]]

python_test(name = "quick_test")

python_test(name = "parts_test")

python_test(name = "repl_test")

python_test(
    name = "refused_test",
    data = [
        "//corpora:refused",
        "//passes/lib/diagnostics:error_codes.h",
    ],
)

python_test(
    name = "wasm_test",
    data = ["//examples"],
)

filegroup(
    name = "gpu",
    srcs = glob(["gpu/**"]) + ["//examples"],
)

python_test(
    name = "tile_test",
    data = [":gpu"],
)

[
    python_test(
        name = name,
        data = [
            ":gpu",
            "//runtime-c:sources",
        ],
        tags = [tag],
    )
    for name, tag in [
        ("cuda_test", "extra"),
        ("tuned_kernels_test", "extra"),
        ("gpu_bundle_test", "thorough"),
    ]
]

python_test(
    name = "fmt_test",
    data = [
        "//corpora:programs",
        "//examples",
    ],
)

python_test(name = "doc_test")

python_test(name = "std_examples_test")

python_test(
    name = "std_table_test",
    data = ["//passes/lib/typed:check_std_table"],
)

python_test(name = "errors_test")

# It reads the checkout itself, and starts a Bazel of its own.
python_test(
    name = "bazel_test",
    tags = [
        "external",
        "extra",
        "local",
    ],
)

python_test(
    name = "pipeline_test",
    data = glob(["kept_ir/**"]) + [
        "//corpora:programs",
        "//docs",
        "//examples",
    ],
)

python_test(
    name = "package_test",
    data = [
        "//:README.md",
        "//build:package.py",
        "//docs",
    ],
)

python_test(name = "build_fault_test")

python_test(name = "cache_test")

python_test(
    name = "module_cache_test",
    data = ["changing_project.py"],
)

python_test(name = "watch_test")

python_test(name = "command_test")

python_test(name = "front_end_test")

python_test(
    name = "fuzz_replay_test",
    data = glob(["kept_ir/**"]) + [
        "//corpora:programs",
        "//corpora:refused",
        "//docs",
        "//examples",
        "//fuzz/inputs:replay",
    ],
)

python_test(
    name = "random_programs_test",
    data = ["//fuzz/programs"],
    tags = ["extra"],
)

python_test(name = "code_size_test")

python_test(name = "limits_test")

python_test(
    name = "optimizer_steps_test",
    data = [
        ":testdata_runner",
        "//passes/optimize:cases",
    ],
)

python_test(name = "wrong_pass_test")

python_test(
    name = "program_fault_test",
    data = ["//corpora:programs"],
)

python_test(name = "debugging_test")

python_test(
    name = "vectorised_test",
    tags = ["extra"],
)

[python_test(
    name = name,
    args = args,
    data = [
        "page_examples.py",
        "//:README.md",
        "//docs",
    ],
    main = "docs_test.py",
    tags = tags,
) for name, args, tags in [
    ("docs_test", [], []),
    (
        "docs_on_jvm_test",
        ["--jvm"],
        ["thorough"],
    ),
]]

python_test(
    name = "page_examples_test",
    data = ["page_examples.py"],
)

python_test(
    name = "explain_test",
    data = [
        "page_examples.py",
        "//docs",
        "//passes/lib/diagnostics:error_codes.h",
    ],
)

# It reads the checkout itself, as a link may lead to any file.
python_test(
    name = "links_test",
    tags = [
        "external",
        "local",
    ],
)

python_test(
    name = "one_program_test",
    data = [
        ":testdata_runner",
        "//docs",
    ],
)

python_test(
    name = "snapshots_test",
    data = [":testdata_runner"],
)

# It reads a file beside the checkout, which Bazel cannot watch.
python_test(
    name = "tutorial_test",
    tags = [
        "external",
        "local",
    ],
)

python_test(name = "extern_c_test")

python_test(name = "input_test")

python_test(name = "install_test")

python_test(
    name = "io_test",
    data = glob(["io/**"]),
)

python_test(
    name = "io_under_new_node",
    args = ["new_node"],
    data = glob(["io/**"]),
    main = "io_test.py",
    tags = ["extra"],
)

python_test(name = "stub_io_test")

python_test(name = "math_test")

[python_test(
    name = name,
    data = ["package_server.py"],
) for name in [
    "downloads_test",
    "java_library_test",
    "packages_test",
]]

python_test(name = "pass_contract_test")

[python_test(
    name = "scale_" + driver,
    args = [driver],
    main = "scale_test.py",
) for driver in [
    "dawn",
    "dawnc",
]]

python_test(
    name = "jvm_test",
    data = [
        "VerifyJars.java",
        "jvm/allocation.dawn",
        "//corpora:programs",
        "//examples",
    ],
)

python_test(
    name = "editions_test",
    data = [
        "//docs",
        "//ir-schema/syntax:edition.h",
    ],
)

python_test(
    name = "std_test",
    data = [
        "//build:number_modules.py",
        "//build:unicode_tables.py",
        "//examples",
    ],
)

python_test(
    name = "c_compilers_test",
    data = [
        "//corpora:bench",
        "//corpora:programs",
        "//examples",
    ],
    tags = ["extra"],
)
