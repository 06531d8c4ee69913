#include "drivers/plan/script.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "drivers/base/toolchain.h"
#include "re2/re2.h"

namespace dawn {
namespace {

// No real word has a NUL, so a pair of them can mark a variable.
constexpr char kMark = '\0';

std::string Literal(const std::string& text) {
  return RE2::FullMatch(text, "[A-Za-z0-9_./=:+,-]*")
             ? text
             : "'" + absl::StrReplaceAll(text, {{"'", R"('\'')"}}) + "'";
}

}  // namespace

Script::Script()
    : text_(
          "#!/bin/sh\n"
          "# Relative paths start where this was printed.\n"
          "set -eu\n"
          "work=$(mktemp -d)\n"
          "trap 'rm -rf \"$work\"' EXIT\n"
          "trap 'exit 130' HUP INT TERM\n\n") {}

std::string Script::Variable(const std::string& name) {
  return kMark + name + kMark;
}

std::string Script::Quote(const std::string& word) {
  std::string quoted;
  bool is_variable = false;
  for (const std::string& part :
       std::vector<std::string>(absl::StrSplit(word, kMark))) {
    quoted += is_variable ? "\"$" + part + "\"" : Literal(part);
    is_variable = !is_variable;
  }
  return quoted.empty() ? "''" : quoted;
}

std::string Script::Line(const Command& command) {
  return absl::StrJoin(
      command, " ", [&](std::string* out, const std::string& word) {
        // Without quotes, a first word with `=` would set a variable.
        bool assigns =
            &word == command.data() && word.find('=') != std::string::npos;
        *out += (assigns ? "''" : "") + Quote(word);
      });
}

void Script::AddPipeline(const std::vector<Command>& commands,
                         const std::string& output, const std::string& ending) {
  AddText(absl::StrJoin(commands, " |\n  ",
                        [](std::string* out, const Command& command) {
                          *out += Line(command);
                        }) +
          " >" + Quote(output) + (ending.empty() ? "" : " " + ending));
}

void Script::AddMove(const std::string& file, const std::string& output) {
  AddText(absl::StrCat("built=", Quote(file), " output=", Quote(output), R"sh(
# A stream, a device or a pipe is written to, and a link stays.
if [ "$output" -ef /dev/stdout ]; then
  cat "$built"
elif [ "$output" -ef /dev/stderr ]; then
  cat "$built" >&2
elif [ -e "$output" ] && { [ ! -f "$output" ] ||
  readlink -f -- "${output%/*}" | grep -qx '/proc/.*/fd'; }; then
  cat "$built" >>"$output"
else
  [ ! -L "$output" ] || output=$(readlink -f -- "$output")
  mv -f -- "$built" "$output"
fi)sh"));
}

void Script::AddExtract(const std::string& stream, const std::string& output) {
  Add({ToolPath("dawn-ir"), "extract", stream, "-o", output});
}

}  // namespace dawn
