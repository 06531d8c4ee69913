#include "passes/lib/jvm/jar.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "passes/lib/jvm/zip.h"
#include "passes/lib/os/files.h"
#include "re2/re2.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr char kManifest[] = "META-INF/MANIFEST.MF";

// The path in a relative or `file:` URL. Empty for any other.
std::string PathIn(std::string url) {
  RE2::Replace(&url, "^(?i:file:)(//(localhost)?)?", "");
  if (RE2::PartialMatch(url, "^[A-Za-z][A-Za-z0-9+.-]*:")) return "";
  std::string path;
  for (size_t i = 0; i < url.size(); ++i) {
    // The string's terminator ends this test before it can pass the end.
    if (url[i] == '%' && absl::ascii_isxdigit(url[i + 1]) &&
        absl::ascii_isxdigit(url[i + 2])) {
      path += absl::HexStringToBytes(url.substr(i + 1, 2));
      i += 2;
    } else {
      path += url[i];
    }
  }
  return path;
}

void AppendListed(const fs::path& jar, std::set<fs::path>& seen,
                  std::vector<std::string>& entries) {
  std::string listed =
      ManifestAttribute(ReadFile(jar).value_or(""), "Class-Path");
  for (absl::string_view url :
       absl::StrSplit(listed, absl::ByAnyChar(" \t"), absl::SkipEmpty())) {
    std::string path = PathIn(std::string(url));
    if (path.empty()) continue;
    // A URL names a folder by ending in a slash, or in `.` or `..`.
    fs::path entry = (jar.parent_path() / path).lexically_normal();
    std::error_code error;
    bool exists = entry.has_filename() ? fs::is_regular_file(entry, error)
                                       : fs::is_directory(entry, error);
    if (!exists || !seen.insert(fs::canonical(entry, error)).second) continue;
    entries.push_back(entry);
    if (entry.has_filename()) AppendListed(entry, seen, entries);
  }
}

// `open` holds the folders above this one, to which a link may lead back.
void AppendClassFiles(const fs::path& folder, const std::string& prefix,
                      std::set<fs::path>& open,
                      std::vector<std::string>& files) {
  std::error_code error;
  auto [place, is_new] = open.insert(fs::canonical(folder, error));
  if (!is_new) return;
  for (fs::directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    std::string name = entry->path().filename();
    // No part of a package's name has a dot.
    if (!absl::StrContains(name, '.') && entry->is_directory(error)) {
      AppendClassFiles(entry->path(), prefix + name + "/", open, files);
    } else if (absl::EndsWith(name, ".class") &&
               entry->is_regular_file(error)) {
      files.push_back(prefix + name);
    }
  }
  open.erase(place);
}

}  // namespace

std::string ManifestAttribute(absl::string_view jar, absl::string_view name) {
  std::string text;
  for (const ArtifactFile& file :
       ReadZip(jar, kManifest).value_or(std::vector<ArtifactFile>())) {
    if (absl::EqualsIgnoreCase(file.name, kManifest)) text = file.content;
  }
  absl::StrReplaceAll({{"\r\n", "\n"}, {"\r", "\n"}}, &text);
  // A line that starts with a space goes on with the last.
  absl::StrReplaceAll({{"\n ", ""}}, &text);
  std::string value;
  for (absl::string_view line : absl::StrSplit(text, '\n')) {
    if (line.empty()) break;
    std::pair<std::string, std::string> parts =
        absl::StrSplit(line, absl::MaxSplits(": ", 1));
    if (absl::EqualsIgnoreCase(parts.first, name)) value = parts.second;
  }
  return value;
}

std::vector<std::string> ReachedThrough(const std::string& entry) {
  std::vector<std::string> entries = {entry};
  std::error_code error;
  fs::path real = fs::canonical(entry, error);
  std::set<fs::path> seen = {real};
  if (fs::is_regular_file(real, error)) AppendListed(real, seen, entries);
  return entries;
}

std::vector<std::string> ClassFilesUnder(const std::string& folder) {
  std::set<fs::path> open;
  std::vector<std::string> files;
  AppendClassFiles(folder, "", open, files);
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace dawn
