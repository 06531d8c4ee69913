"""Runs GPU programs with no card: the stand-in driver, and kernels as C++ for the host."""

from tests.gpu.bundle import CUDA, HERE, in_parallel, must
from tests.harness import ROOT


def build_driver(folder, *flags):
    """Gives the variables under which a program finds it."""
    include = f"-I{next(CUDA.glob('targets/*/include'))}"
    sources = HERE.glob("stand_in/*.c")
    library = folder / "libcuda.so.1"
    must("cc", "-shared", "-fPIC", f"-I{ROOT}", include, *flags, *sources, "-o", library)
    return {"LD_LIBRARY_PATH": folder}


def compile_kernel(source, library, *flags):
    checks = ["-fsanitize=undefined", "-fsanitize-undefined-trap-on-error"]
    must("c++", "-shared", "-fPIC", *checks, *flags, "-xc++", source, "-o", library)


def as_module(*flags):
    """For `bundle.add_cubins`: the stand-in takes the path of a library for a module."""

    def build(source, cubin):
        compile_kernel(source, cubin.with_suffix(".so"), *flags)
        cubin.write_text(str(cubin.with_suffix(".so")))

    return build


def build_twins(sources, folder):
    """Gives the variables under which the stand-in runs these in place of real cubins."""
    folder.mkdir(exist_ok=True)
    unique = {source.stem: source for source in sources}
    in_parallel(lambda name: compile_kernel(unique[name], folder / f"{name}.so"), unique)
    return {"STAND_IN_TWINS": folder}
