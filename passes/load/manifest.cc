#include "passes/load/manifest.h"

#include <toml++/toml.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "passes/lib/command_line.h"
#include "passes/lib/diagnostics.h"

namespace dawn {
namespace {

constexpr char kNameRule[] =
    "use lower-case letters, digits and `_`, and do not start with a digit";

class ManifestReader {
 public:
  ManifestReader(const std::string& path, const std::string& text,
                 std::vector<Diagnostic>& diagnostics)
      : path_(path), text_(text), diagnostics_(diagnostics) {}

  Manifest Read() {
    toml::parse_result parsed = toml::parse(text_);
    if (!parsed) {
      Error(parsed.error().source(),
            absl::StrCat("this is not TOML: ",
                         std::string(parsed.error().description())));
      return manifest_;
    }
    const toml::table& table = parsed.table();
    for (const auto& [key, value] : table) ReadEntry(key, value);
    if (!table.contains("schema"))
      Error({}, "the manifest has no `schema`", "start it with `schema = 1`");
    if (!table.contains("name"))
      Error({}, "the manifest has no `name`",
            "add a line such as `name = \"app\"`");
    return manifest_;
  }

 private:
  Location Locate(const toml::source_region& region) const {
    std::vector<std::string> lines = absl::StrSplit(text_, '\n');
    int line = static_cast<int>(region.begin.line);
    if (line == 0 || line > lines.size()) return {path_};
    int column = static_cast<int>(region.begin.column);
    return {path_, line, column,
            region.end.line == line
                ? static_cast<int>(region.end.column) - column
                : 1,
            lines[line - 1]};
  }

  void Error(const toml::source_region& region, std::string message,
             std::string hint = "") {
    diagnostics_.push_back(MakeDiagnostic(Code::kBadManifest, Locate(region),
                                          std::move(message), std::move(hint)));
  }

  void ReadEntry(const toml::key& key, const toml::node& value) {
    static const auto* const kKeys = new std::vector<std::string>{
        "schema", "name", "version", "edition", "deps", "java-deps"};
    std::string name(key.str());
    std::string text = value.value_or(std::string());
    if (name == "schema") {
      if (value.value_exact<int64_t>() != 1)
        Error(value.source(), "this toolchain reads only `schema = 1`");
    } else if (name == "name") {
      if (IsPathSegment(text) && text != "std") {
        manifest_.name = text;
      } else {
        Error(value.source(), "this cannot be a package's name",
              text == "std" ? "`std` is the standard library" : kNameRule);
      }
    } else if (name == "edition") {
      manifest_.edition = EditionNamed(text);
      if (!manifest_.edition)
        Error(value.source(), "unknown edition",
              R"(the editions are "0.67", "0.98" and "0.102", in quotes)");
    } else if (name == "deps") {
      ReadDependencies(value);
    } else if (std::find(kKeys->begin(), kKeys->end(), name) == kKeys->end()) {
      std::string closest = ClosestName(name, *kKeys);
      Error(key.source(), "unknown key " + Quoted(name),
            closest.empty() ? "" : "did you mean " + Quoted(closest) + "?");
    }
  }

  void ReadDependencies(const toml::node& table) {
    if (!table.is_table())
      return Error(
          table.source(), "`deps` must be a table",
          "write `[deps]`, and under it lines such as `json = \"../json\"`");
    for (const auto& [key, value] : *table.as_table()) {
      std::string alias(key.str());
      if (!IsPathSegment(alias) || alias == "std") {
        Error(key.source(), Quoted(alias) + " cannot be a dependency's alias",
              alias == "std" ? "`std` is the standard library" : kNameRule);
      } else if (value.is_string()) {
        manifest_.dependencies.push_back(
            {alias, value.value_or(std::string()), Locate(value.source())});
      } else {
        Error(key.source(), "this toolchain takes a dependency only by path",
              absl::StrCat("unpack it, and write `", alias,
                           " = \"path/to/it\"` under `[deps]`"));
      }
    }
  }

  const std::string& path_;
  const std::string& text_;
  std::vector<Diagnostic>& diagnostics_;
  Manifest manifest_;
};

}  // namespace

Manifest ParseManifest(const std::string& path, const std::string& text,
                       std::vector<Diagnostic>& diagnostics) {
  return ManifestReader(path, text, diagnostics).Read();
}

bool IsPathSegment(absl::string_view name) {
  return !name.empty() && !absl::ascii_isdigit(name[0]) &&
         std::all_of(name.begin(), name.end(), [](char c) {
           return absl::ascii_islower(c) || absl::ascii_isdigit(c) || c == '_';
         });
}

}  // namespace dawn
