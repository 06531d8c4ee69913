#!/usr/bin/env bash
# Installs the npm packages of the lock file in FOLDER/node_modules, unless they are there.
set -euo pipefail

(($# == 1)) || { echo "usage: install_modules.sh FOLDER" >&2 && exit 2; }
here=$(cd "$(dirname "$0")" && pwd -P)
mkdir -p -- "$1"
cd -- "$1"

cat "$here"/package{,-lock}.json | cmp -s - node_modules/.installed && exit
cp "$here"/package{,-lock}.json .
npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error >/dev/null
cat package{,-lock}.json >node_modules/.installed
