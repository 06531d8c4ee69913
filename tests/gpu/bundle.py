"""Builds the GPU checks into a folder that needs only a driver, and runs it on a card."""

import argparse
import itertools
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
TOOLS = {"DAWN_TILEIRAS": CUDA / "bin/tileiras", "DAWN_NVCC": CUDA / "bin/nvcc"}
PROJECTS = {
    "gpu_kernels": ROOT / "examples/projects/gpu_kernels",
    "operations": HERE / "operations",
    "library": HERE / "library",
    "transformer": ROOT / "examples/projects/transformer",
    "timing": HERE / "timing",
}
# These also go the road of CUDA C++.
PLAIN = ["gpu_kernels", "operations"]
ARCHITECTURES = ["sm_80", "sm_90", "sm_100", "sm_120"]


def must(*command, env=None):
    result = run(*command, cwd=ROOT, env=env)
    if result.status != 0:
        raise RuntimeError(f"{' '.join(map(str, command))}:\n{result.out}{result.err}")
    return result


def in_parallel(function, items):
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return list(pool.map(function, items))


class Bundle:
    """A folder with some of the programs. `size` is that of the timed jobs."""

    def __init__(self, folder, names=PROJECTS, size="large", level="-O2"):
        self.folder, self.names, self.size = folder, list(names), size
        folder.mkdir(parents=True, exist_ok=True)
        for script in ["run.sh", "peers.py"]:
            shutil.copyfile(HERE / script, folder / script)
        (folder / "run.sh").chmod(0o755)
        for name in names:
            must(DAWNC, "build", level, PROJECTS[name], "-o", folder / name)

    def ask(self, name, *arguments):
        size = [self.size] if name == "timing" else []
        settings = TOOLS | {"DAWN_KERNEL_CACHE": self.folder / "kernels"}
        must(self.folder / name, *size, *arguments, env=settings)

    def prepare(self, architectures):
        """Assembles every kernel, with all its candidates."""
        jobs = itertools.product(self.names, architectures)
        in_parallel(lambda job: self.ask(job[0], "prepare", job[1]), jobs)

    def write_sources(self, sources, names=PLAIN):
        for name in names:
            self.ask(name, "write", sources / name)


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


def write(folder, architectures):
    bundle = Bundle(folder)
    bundle.prepare(architectures)
    with tempfile.TemporaryDirectory() as sources:
        bundle.write_sources(Path(sources))
        for arch in architectures:
            add_cubins(folder / "cuda" / arch, Path(sources), with_nvcc(arch))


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
