"""Writes the .vsix: a zip of the extension and its npm packages, with two files that describe it."""

import argparse
import json
import sys
import zipfile
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

HERE = Path(__file__).absolute().parent
MANIFEST_SCHEMA = "http://schemas.microsoft.com/developer/vsx-schema/2011"
TYPES_SCHEMA = "http://schemas.openxmlformats.org/package/2006/content-types"


def own_files(package: dict[str, Any]) -> dict[str, Path]:
    paths = [path for pattern in package["files"] for path in HERE.glob(pattern)]
    return {f"extension/{path.relative_to(HERE)}": path for path in paths}


def module_files(modules: Path) -> dict[str, Path]:
    """Of the packages that the extension runs, with their licences and without their types."""
    locked = json.loads((HERE / "package-lock.json").read_bytes())["packages"]
    folders = [
        modules / name.removeprefix("node_modules/")
        for name, entry in locked.items()
        if name and not entry.get("dev")
    ]
    for folder in folders:
        if not folder.is_dir():
            raise FileNotFoundError(f"{folder} is missing: run install_modules.sh")
    return {
        f"extension/node_modules/{path.relative_to(modules)}": path
        for folder in folders
        for path in folder.rglob("*")
        if path.is_file() and not path.name.endswith(".d.ts")
    }


def manifest(package: dict[str, Any]) -> Element:
    root = Element("PackageManifest", Version="2.0.0", xmlns=MANIFEST_SCHEMA)
    metadata = SubElement(root, "Metadata")
    identity = {"Id": "name", "Version": "version", "Publisher": "publisher"}
    SubElement(metadata, "Identity", {name: package[key] for name, key in identity.items()})
    SubElement(metadata, "DisplayName").text = package["displayName"]
    SubElement(metadata, "Description").text = package["description"]
    engine = {"Id": "Microsoft.VisualStudio.Code.Engine", "Value": package["engines"]["vscode"]}
    SubElement(SubElement(metadata, "Properties"), "Property", engine)
    installation = SubElement(root, "Installation")
    SubElement(installation, "InstallationTarget", Id="Microsoft.VisualStudio.Code")
    SubElement(root, "Dependencies")
    asset = {"Type": "Microsoft.VisualStudio.Code.Manifest", "Path": "extension/package.json"}
    SubElement(SubElement(root, "Assets"), "Asset", asset, Addressable="true")
    return root


def content_types(names: list[str]) -> Element:
    root = Element("Types", xmlns=TYPES_SCHEMA)
    known = {".js": "text/javascript", ".json": "application/json", ".vsixmanifest": "text/xml"}
    for suffix in sorted({Path(name).suffix for name in names} - {""}):
        kind = known.get(suffix, "application/octet-stream")
        SubElement(root, "Default", Extension=suffix, ContentType=kind)
    return root


def write_vsix(modules: Path, folder: Path) -> Path:
    package = json.loads((HERE / "package.json").read_bytes())
    files = own_files(package) | module_files(modules)
    entries = {name: path.read_bytes() for name, path in files.items()}
    entries["extension.vsixmanifest"] = tostring(manifest(package), "utf-8")
    entries["[Content_Types].xml"] = tostring(content_types(list(entries)), "utf-8")
    folder.mkdir(parents=True, exist_ok=True)
    vsix = folder / f"{package['name']}-{package['version']}.vsix"
    with zipfile.ZipFile(vsix, "w") as archive:
        for name in sorted(entries):
            # Its date is fixed, so the same sources give the same bytes.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, entries[name], zipfile.ZIP_DEFLATED)
    return vsix


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modules", type=Path, help="the node_modules of install_modules.sh")
    parser.add_argument("folder", type=Path, help="where the .vsix goes")
    options = parser.parse_args()
    try:
        print(f"wrote {write_vsix(options.modules, options.folder)}")
    except OSError as error:
        sys.exit(f"cannot write the .vsix: {error}")


if __name__ == "__main__":
    main()
