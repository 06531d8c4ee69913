"""Builds the GPU checks into a folder that needs only a driver, and runs it on a card."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.harness import DAWNC, ROOT, run

HERE = ROOT / "tests/gpu"
CUDA = Path(os.environ.get("DAWN_CUDA", "/usr/local/cuda"))
PROJECTS = {
    "gpu_kernels": ROOT / "examples/projects/gpu_kernels",
    "operations": HERE / "operations",
    "timing": HERE / "timing",
}
ARCHITECTURES = ["sm_80", "sm_90", "sm_100", "sm_120"]


def must(*command):
    result = run(*command, cwd=ROOT, env={"CUDA_HOME": CUDA})
    if result.status != 0:
        raise RuntimeError(f"{' '.join(map(str, command))}:\n{result.out}{result.err}")
    return result


def in_parallel(function, items):
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return list(pool.map(function, items))


def start(folder, sources, size="large", level="-O2"):
    """Builds the programs into `folder`, and has them write their kernels under `sources`."""
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(HERE / "run.sh", folder / "run.sh")
    (folder / "run.sh").chmod(0o755)
    for name, project in PROJECTS.items():
        must(DAWNC, "build", level, project, "-o", folder / name)
        must(folder / name, "write", sources / name, *([size] if name == "timing" else []))
    shutil.copyfile(HERE / "by_hand.cu", sources / "timing/by_hand.cu")


def add_cubins(road, sources, build):
    """Calls `build(source, cubin)` for the C++ of each kernel."""

    def one(source):
        cubin = road / source.parent.name / f"{source.stem}.cubin"
        cubin.parent.mkdir(parents=True, exist_ok=True)
        build(source, cubin)

    in_parallel(one, sorted(sources.glob("*/*.cu")))


def with_nvcc(arch):
    return lambda source, cubin: must(
        CUDA / "bin/nvcc", "-cubin", f"-arch={arch}", "-Werror=all-warnings", source, "-o", cubin
    )


def with_tileiras(arch):
    def build(source, cubin):
        if source.stem == "by_hand" or (source.stem == "newer_formats" and int(arch[3:]) < 100):
            return with_nvcc(arch)(source, cubin)
        bytecode = source.with_suffix(".tilebc")
        return must(CUDA / "bin/tileiras", "--gpu-name", arch, "-o", cubin, bytecode)

    return build


def write(folder, architectures):
    with tempfile.TemporaryDirectory() as scratch:
        start(folder, Path(scratch))
        known = must(CUDA / "bin/tileiras", "--help").out
        for arch in architectures:
            add_cubins(folder / "cubins" / arch / "nvcc", Path(scratch), with_nvcc(arch))
            if f"={arch} " in known:
                add_cubins(
                    folder / "cubins" / arch / "tileiras", Path(scratch), with_tileiras(arch)
                )


def main():
    parser = argparse.ArgumentParser(prog="./dev test gpu", description=__doc__)
    parser.add_argument("--bundle", type=Path, metavar="FOLDER", help="only write the folder")
    parser.add_argument("--gpu-name", action="append", help="for that card, such as sm_90")
    options = parser.parse_args()
    if options.bundle:
        write(options.bundle.absolute(), options.gpu_name or ARCHITECTURES)
        print(f"wrote {options.bundle}: run its run.sh where there is a card")
        return 0
    query = must("nvidia-smi", "--query-gpu=compute_cap", "--format=csv,noheader")
    arch = (options.gpu_name or ["sm_" + query.out.split()[0].replace(".", "")])[0]
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder), [arch])
        return subprocess.run([f"{folder}/run.sh", arch], check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
