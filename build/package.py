"""Packs a built toolchain as a tarball that runs from anywhere, and as a .deb."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).absolute().parent.parent
# So that the same toolchain gives the same bytes.
EPOCH = "946684800"
DEPENDS = [
    "gcc | c-compiler",
    "libc6-dev",
    "default-jre-headless (>= 2:1.17) | java17-runtime-headless",
    "clang",
    "lld",
    "wasi-libc",
    "libclang-rt-dev-wasm32",
    "nodejs (>= 18.17)",
    "curl",
]
# The packages of the libraries that the executables hold, whose licences go along.
LINKED = [
    "libabsl-dev",
    "libarchive-dev",
    "libbz2-dev",
    "libc6-dev",
    "libasmjit-dev",
    "libbsd-dev",
    "libcmark-gfm-dev",
    "libedit-dev",
    "libevent-dev",
    "libmd-dev",
    "libncurses-dev",
    "libjemalloc-dev",
    "liblzma-dev",
    "libprotobuf-dev",
    "libre2-dev",
    "libtomlplusplus-dev",
    "libutf8proc-dev",
    "libxxhash-dev",
    "libzstd-dev",
    "nettle-dev",
    "nlohmann-json3-dev",
    "zlib1g-dev",
]
CONTROL = """Package: dawn
Version: {version}
Architecture: {architecture}
Maintainer: The Dawn toolchain project
Installed-Size: {kilobytes}
Depends: {depends}
Recommends: libcurl4-openssl-dev | libcurl-dev, libsqlite3-dev, pkgconf, tzdata
Suggests: bash-completion, bazel-bootstrap, gdb, graphviz, protobuf-compiler
Section: devel
Priority: optional
Description: compiler for Dawn, a functional language with effects in its types
 dawnc builds native executables, WebAssembly and GPU kernels, and dawn builds
 jars. Both also test, format, document and serve an editor.
"""


def output_of(*command: str | Path) -> str:
    environment = dict(os.environ, SOURCE_DATE_EPOCH=EPOCH)
    return subprocess.check_output(command, text=True, env=environment).strip()


def copy(source: Path, target: Path, mode: int) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
    target.chmod(mode)


def stage(toolchain: Path, prefix: Path) -> None:
    # Bazel leaves the outputs of deleted sources behind, so its list decides.
    for name in Path(f"{toolchain}.files").read_text().splitlines():
        is_program = not name.startswith("share/")
        copy(toolchain / name, prefix / name, 0o755 if is_program else 0o644)
        if is_program:
            output_of("strip", prefix / name)
    for page in [
        ROOT / "README.md",
        *ROOT.glob("docs/**/*.md"),
        *ROOT.glob("docs/**/*.png"),
        *ROOT.glob("docs/**/*.svg"),
    ]:
        copy(page, prefix / "share/doc/dawn" / page.relative_to(ROOT), 0o644)
    # The pages link to sources all over the checkout.
    checkout = Path(__file__).resolve().parent.parent
    site = ["--html", "--shipped", "--pages", str(checkout), "-o", f"{prefix}/share/doc/dawn/html"]
    written = subprocess.run(
        [prefix / "bin/dawnc", "doc", *site], stderr=subprocess.PIPE, text=True, check=False
    )
    if written.returncode != 0:
        sys.exit(written.stderr)
    for package in LINKED:
        notice = prefix / "share/doc/dawn/licences" / package.removesuffix("-dev")
        copy(Path("/usr/share/doc", package, "copyright"), notice, 0o644)


def write_tarball(prefix: Path, name: str, path: Path) -> None:
    plain = ["--sort=name", "--owner=0", "--group=0", "--numeric-owner", f"--mtime=@{EPOCH}"]
    output_of(
        "tar", "-czf", path, *plain, f"--transform=s/^usr/{name}/", "-C", prefix.parent, "usr"
    )


def write_deb(tree: Path, version: str, architecture: str, path: Path) -> None:
    # gdb runs the printers that an executable names only from folders that it trusts.
    gdb_settings = tree / "etc/gdb/gdbinit.d/dawn.gdb"
    gdb_settings.parent.mkdir(parents=True)
    gdb_settings.write_text("add-auto-load-safe-path /usr/share/dawn\n")
    size = sum(file.stat().st_size for file in tree.rglob("*") if file.is_file())
    (tree / "DEBIAN").mkdir()
    (tree / "DEBIAN/control").write_text(
        CONTROL.format(
            version=version,
            architecture=architecture,
            kilobytes=size // 1024,
            depends=", ".join(DEPENDS),
        )
    )
    output_of("dpkg-deb", "--root-owner-group", "-Zgzip", "-z6", "--build", tree, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("toolchain", type=Path)
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    version = output_of(options.toolchain / "bin/dawnc", "version").split()[1]
    architecture = output_of("dpkg", "--print-architecture")
    os.umask(0o022)
    options.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=options.folder) as name:
        scratch = Path(name).absolute()
        tarball = scratch / f"dawn-{version}-linux-{platform.machine()}.tar.gz"
        deb = scratch / f"dawn_{version}_{architecture}.deb"
        stage(options.toolchain, scratch / "tree/usr")
        write_tarball(scratch / "tree/usr", f"dawn-{version}", tarball)
        write_deb(scratch / "tree", version, architecture, deb)
        for path in [tarball, deb]:
            print(path.replace(options.folder / path.name))


if __name__ == "__main__":
    main()
