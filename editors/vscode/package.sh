#!/usr/bin/env bash
# Writes the extension's .vsix in FOLDER. It needs npm and python3.
set -euo pipefail

(($# == 1)) || { echo "usage: package.sh FOLDER" >&2 && exit 2; }
here=$(cd "$(dirname "$0")" && pwd -P)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

bash "$here/install_modules.sh" "$scratch"
python3 -B "$here/write_vsix.py" -- "$scratch/node_modules" "$1"
