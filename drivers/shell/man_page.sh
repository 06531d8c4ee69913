#!/bin/sh
# Writes the manual page of dawn, dawnc or dawn-ir, from its own `--help`.
set -eu
tool=$1
name=$(basename "$tool")

as_roff() {
  sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/^[.']/\\\\\\&&/" |
    awk '/^usage: / { sub(/^usage: /, ""); print ".B"; print; next }
      /^  / { sub(/^ +/, ""); rest = $0; sub(/  .*/, ""); rest = substr(rest, length($0) + 1); sub(/^ +/, "", rest)
        print ".TP"; print ".B"; print; print rest; next }
      /^$/ { next }
      { print }'
}

case $name in
  dawn) job='compile Dawn for the JVM' ;;
  dawnc) job='compile Dawn to native code, WebAssembly and GPU kernels' ;;
  *) job="look at the IR between the passes of Dawn's compiler" ;;
esac
printf '.TH %s 1\n.SH NAME\n%s \\- %s\n.SH SYNOPSIS\n' "$(echo "$name" | tr '[:lower:]' '[:upper:]')" "$name" "$job"
"$tool" --help | sed -n 1p | as_roff
echo '.SH DESCRIPTION'
"$tool" --help | sed -e 1d -e '/^  /d' | as_roff
echo '.SH COMMANDS'
"$tool" --help | grep '^  [a-z]' | while read -r command summary; do
  printf '.SS %s\n' "$command"
  echo "$summary" | as_roff
  echo .PP
  "$tool" "$command" --help | grep -v '^ *--help ' | as_roff
done
cat <<'END'
.SH EXIT STATUS
0 for success; 1 for errors in the program, a failed test or a failing outside tool;
2 for misuse; 70 for an internal error.
.SH SEE ALSO
.BR dawn (1),
.BR dawnc (1),
.BR dawn\-ir (1),
and the pages in share/doc/dawn beside this installation.
END
