# shellcheck shell=bash
# Completion for dawn, dawnc and dawn-ir. It reads commands and options from `--help`.

_dawn_bin() {
  dirname "$(realpath "$(command -v "$1")")"
}

_dawn_passes() {
  "$(_dawn_bin "$1")/dawnc" passes | awk '/^[a-z]/ { print $1 }'
}

_dawn() {
  local tool=${1/#\~/$HOME} word=$2 before=$3 choices=
  if ((COMP_CWORD == 1)); then
    choices=$("$tool" --help | awk '/^  [a-z]/ { print $1 }')
  elif [[ $word == -* ]]; then
    choices=$("$tool" "${COMP_WORDS[1]}" --help 2>/dev/null | awk '/^ +-/ { print $1 }')
  else
    case $before in
      --edition) choices='0.67 0.98 0.102' ;;
      --target) choices='wasm tile' ;;
      --format) choices='text json' ;;
      --stop-after | --dump-after) choices=$(_dawn_passes "$tool") ;;
      cache) choices=verify ;;
      explain) choices=$(basename -s .md "$(_dawn_bin "$tool")"/../share/dawn/errors/E*.md) ;;
    esac
  fi
  # With no choices, bash completes a file's name.
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _dawn dawn dawnc dawn-ir
