#!/usr/bin/env bash
# Builds Dawn's grammar, and puts it and its queries where Helix looks. It downloads nothing.
set -euo pipefail

fail() {
  echo "install_grammar.sh: $1" >&2
  exit 2
}

(($# == 0)) || fail "it takes no arguments"
here=$(cd "$(dirname "$0")" && pwd -P)
runtime=${XDG_CONFIG_HOME:-$HOME/.config}/helix/runtime
for tool in tree-sitter node cc; do
  command -v "$tool" >/dev/null || fail "it needs \`$tool\`, which is not on PATH"
done

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$here/grammar.js" "$scratch"
# Helix before 25.07 cannot load a newer ABI.
(cd "$scratch" && tree-sitter generate --abi 14 && cc -O2 -shared -fPIC -Isrc -o dawn.so src/parser.c)

# `install` makes a new file. Writing over the old one would crash a Helix that has it loaded.
install -D -m 644 -t "$runtime/grammars" "$scratch/dawn.so"
install -D -m 644 -t "$runtime/queries/dawn" "$here"/queries/*.scm
echo "installed Dawn's grammar in $runtime"
