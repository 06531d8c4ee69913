#include "passes/load/manifest.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "passes/lib/base/command_line.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/load/toml.h"
#include "passes/load/url.h"
#include "re2/re2.h"

namespace dawn {
namespace {

constexpr char kNameRule[] =
    "use lower-case letters, digits and `_`, and do not start with a digit";

bool IsNativeSource(const std::string& path) {
  return absl::StartsWith(path, "src/") && absl::EndsWith(path, ".c") &&
         StaysInside(path);
}

// pkg-config takes a name that ends in .pc for a file.
bool IsLibraryName(const std::string& name) {
  return RE2::FullMatch(name, R"(\w[\w.+-]*)") && !absl::EndsWith(name, ".pc");
}

bool IsIncludeFolder(const std::string& path) {
  return RE2::FullMatch(path, R"([^\x00-\x1f]+)") &&
         (path[0] == '/' || StaysInside(path));
}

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
    bool knows_all = CheckKeys(table, {"schema", "name", "version", "edition",
                                       "deps", "java-deps", "native"});
    for (const auto& [key, value] : table) ReadEntry(key.str(), value);
    if (const toml::node* schema = table.get("schema")) {
      if (absl::c_any_of(table, [&](const auto& entry) {
            return entry.first.source().begin.line <
                   schema->source().begin.line;
          }))
        Error(schema->source(), "`schema` must be the first key");
    } else if (knows_all) {
      Error({}, "the manifest has no `schema`", "start it with `schema = 1`");
    }
    if (!table.contains("name") && knows_all)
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
            WithSecretsMasked(lines[line - 1])};
  }

  void Error(const toml::source_region& region, std::string message,
             std::string hint = "") {
    diagnostics_.push_back(MakeDiagnostic(Code::kBadManifest, Locate(region),
                                          std::move(message), std::move(hint)));
  }

  bool CheckKeys(const toml::table& table,
                 const std::vector<std::string>& known) {
    size_t errors_before = diagnostics_.size();
    for (const auto& [key, value] : table) {
      std::string name(key.str());
      if (absl::c_linear_search(known, name)) continue;
      std::string closest = ClosestName(name, known);
      Error(key.source(), "unknown key " + Quoted(name),
            closest.empty()
                ? "the keys here are `" + absl::StrJoin(known, "`, `") + "`"
                : "did you mean " + Quoted(closest) + "?");
    }
    return diagnostics_.size() == errors_before;
  }

  std::optional<Version> ReadVersion(const toml::node& value) {
    std::optional<Version> version =
        ParseVersion(value.value_or(std::string()));
    if (!version)
      Error(value.source(),
            "a version is three numbers in quotes, as in \"1.0.0\"");
    return version;
  }

  void ReadEntry(std::string_view name, const toml::node& value) {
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
    } else if (name == "version") {
      manifest_.version = ReadVersion(value);
    } else if (name == "edition") {
      manifest_.edition = EditionNamed(text);
      if (!manifest_.edition)
        Error(value.source(), "unknown edition",
              absl::StrCat("the editions are ", ListEditions("and", "\""),
                           ", in quotes"));
    } else if (name == "deps" || name == "java-deps" || name == "native") {
      ReadTable(std::string(name), value);
    }
  }

  void ReadTable(const std::string& name, const toml::node& node) {
    if (!node.is_table())
      return Error(node.source(), Quoted(name) + " must be a table",
                   "write `[" + name + "]`, and its keys on the lines below");
    if (name == "native") return ReadNative(*node.as_table());
    for (const auto& [key, value] : *node.as_table()) {
      std::string text = value.value_or(std::string());
      if (name == "deps") {
        ReadDependency(key, value);
      } else if (IsCoordinate(text)) {
        manifest_.java_dependencies.push_back({text, Locate(value.source())});
      } else {
        Error(value.source(), "this is not a Maven coordinate",
              "write \"group:artifact:version\", with one exact version: no "
              "range and no SNAPSHOT");
      }
    }
  }

  void ReadNative(const toml::table& table) {
    CheckKeys(table, {"sources", "libs", "pkg-config", "include"});
    manifest_.native_sources =
        ReadList(table, "sources", "src/stub.c", IsNativeSource,
                 "a native source is a .c file under src/");
    manifest_.libraries =
        ReadList(table, "libs", "z", IsLibraryName,
                 "a library is a name, such as \"z\" for libz, and no flag or "
                 "path");
    manifest_.pkg_config_names =
        ReadList(table, "pkg-config", "zlib", IsLibraryName,
                 "pkg-config takes a name, such as \"zlib\", and no flag, file "
                 "or version");
    manifest_.include_folders =
        ReadList(table, "include", "include", IsIncludeFolder,
                 "an include folder is an absolute path, or one inside the "
                 "package");
  }

  std::vector<Listed> ReadList(const toml::table& table, const char* key,
                               const char* example,
                               bool (*is_valid)(const std::string&),
                               const char* rule) {
    std::vector<Listed> list;
    const toml::node* node = table.get(key);
    if (node == nullptr) return list;
    if (!node->is_array()) {
      Error(node->source(),
            absl::StrCat(Quoted(key), " is a list, as in [\"", example, "\"]"));
      return list;
    }
    for (const toml::node& item : *node->as_array()) {
      std::string text = item.value_or(std::string());
      if (!is_valid(text)) {
        Error(item.source(), rule);
      } else if (std::ranges::count(list, text, &Listed::text) > 0) {
        Error(item.source(), "this is listed twice");
      } else {
        list.push_back({text, Locate(item.source())});
      }
    }
    return list;
  }

  void ReadDependency(const toml::key& key, const toml::node& value) {
    Dependency dependency{
        std::string(key.str()),
        Locate(value.is_table() ? key.source() : value.source())};
    size_t errors_before = diagnostics_.size();
    if (!IsPathSegment(dependency.alias) || dependency.alias == "std") {
      Error(key.source(),
            Quoted(dependency.alias) + " cannot be a dependency's alias",
            dependency.alias == "std" ? "`std` is the standard library"
                                      : kNameRule);
    } else if (value.is_table()) {
      ReadSource(key, *value.as_table(), dependency);
    } else {
      dependency.path = value.value_or(std::string());
      if (dependency.path.empty())
        Error(value.source(),
              "a dependency is a folder's path, or a table with `url` and "
              "`hash`");
    }
    if (diagnostics_.size() == errors_before)
      manifest_.dependencies.push_back(dependency);
  }

  void ReadSource(const toml::key& key, const toml::table& table,
                  Dependency& dependency) {
    auto read = [&](const char* name, const char* pattern, const char* rule) {
      std::string text = table[name].value_or(std::string());
      if (table.contains(name) &&
          (!table[name].is_string() || !RE2::FullMatch(text, pattern)))
        Error(table.get(name)->source(), rule);
      return text;
    };
    if (table.contains("shipped")) {
      CheckKeys(table, {"shipped"});
      dependency.shipped =
          read("shipped", "[a-z][a-z0-9_-]*",
               "this cannot name a package that ships with the toolchain");
      return;
    }
    if (!CheckKeys(table, {"url", "version", "hash", "subdir"})) return;
    dependency.url = read("url", R"((https?|file)://[^\x00-\x1f]+)",
                          "a URL starts with https://, http:// or file://");
    dependency.hash = read("hash", "d1:[0-9a-f]{64}",
                           "a hash is `d1:` and 64 hex digits in lower case");
    dependency.subdir = read("subdir", ".*", "`subdir` is a path in quotes");
    if (!StaysInside(dependency.subdir))
      Error(table.get("subdir")->source(),
            "`subdir` must stay inside the archive");
    if (table.contains("version"))
      dependency.version = ReadVersion(*table.get("version"));
    if (!table.contains("url") || !table.contains("hash"))
      Error(key.source(), "an archive needs both `url` and `hash`",
            "`dawn add URL` computes the hash and writes the entry");
  }

  const std::string& path_;
  const std::string& text_;
  std::vector<Diagnostic>& diagnostics_;
  Manifest manifest_;
};

}  // namespace

std::optional<Version> ParseVersion(const std::string& text) {
  Version version;
  if (!RE2::FullMatch(text, R"((0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*))",
                      &version[0], &version[1], &version[2]))
    return std::nullopt;
  return version;
}

std::string Print(const Version& version) {
  return absl::StrJoin(version, ".");
}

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

bool IsCoordinate(const std::string& text) {
  return RE2::FullMatch(text, R"(\w[\w.-]*:\w[\w.-]*:\w[\w.+-]*)") &&
         !RE2::PartialMatch(text, R"((SNAPSHOT|:LATEST|:RELEASE|\+)$|\.\.)");
}

bool StaysInside(const std::string& path) {
  std::vector<std::string> names = absl::StrSplit(path, '/');
  return !absl::StartsWith(path, "/") && !absl::c_linear_search(names, "..");
}

}  // namespace dawn
