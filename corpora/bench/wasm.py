"""The sizes of wasm modules."""

import subprocess
from pathlib import Path

EXAMPLES = Path(__file__).absolute().parent.parent.parent / "examples"


def build(tools: Path, source: Path, module: Path, *flags: str) -> int:
    subprocess.run(
        [tools / "dawnc", "build", "--target", "wasm", *flags, source, "-o", module], check=True
    )
    return module.stat().st_size


def report(tools: Path, folder: Path) -> None:
    (folder / "greet.c").write_text(
        '#include <stdio.h>\nint main(int n, char** a) { printf("hello %d\\n", n); }\n'
    )
    module = folder / "sized.wasm"
    subprocess.run(
        ["clang", "--target=wasm32-wasi", "-Os", "-s", folder / "greet.c", "-o", module], check=True
    )
    sizes = {"C hello world, printf": module.stat().st_size}
    sizes["hello world"] = build(tools, EXAMPLES / "hello.dawn", module)
    for name in ["counter", "todo", "search"]:
        sizes[name] = build(tools, EXAMPLES / f"projects/tea_dom_{name}", module, "--reactor")
    counter = EXAMPLES / "projects/tea_dom_counter"
    sizes["counter, -O2"] = build(tools, counter, module, "--reactor", "-O2")
    print("\nwasm module                  bytes  ratio")
    for title, size in sizes.items():
        print(f"{title:<26} {size:7} {size / sizes['C hello world, printf']:6.2f}")
