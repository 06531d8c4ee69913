#include "passes/java-index/class_path.h"

#include <filesystem>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "ir-schema/base/status.h"
#include "passes/lib/jvm/class_reader.h"
#include "passes/lib/jvm/jar.h"
#include "passes/lib/jvm/zip.h"
#include "passes/lib/os/files.h"
#include "re2/re2.h"

namespace dawn {
namespace {

using Classes = std::vector<JavaClass>;

// The JVM finds a class only at the path of its name, and never opens any
// other file.
void AddIfClass(const std::string& path, absl::string_view content, int release,
                Classes& classes) {
  absl::StatusOr<ReadClass> read = ReadClassFile(content);
  if (!read.ok() || path != read->declared.name + ".class") return;
  read->declared.release = release;
  classes.push_back(std::move(read->declared));
}

Classes ReadFolder(const std::filesystem::path& folder) {
  Classes classes;
  for (const std::string& path : ClassFilesUnder(folder))
    AddIfClass(path, ReadFile(folder / path).value_or(""), 0, classes);
  return classes;
}

absl::StatusOr<Classes> ReadJar(const std::string& path) {
  static const LazyRE2 kVersioned = {R"(META-INF/versions/(\d+)/(.*))"};
  constexpr int kBaseRelease = 8;
  ASSIGN_OR_RETURN(std::string jar, ReadFile(path));
  ASSIGN_OR_RETURN(std::vector<ArtifactFile> files, ReadZip(jar, ".class"));
  bool is_multi_release =
      absl::EqualsIgnoreCase(ManifestAttribute(jar, "Multi-Release"), "true");
  Classes classes;
  absl::flat_hash_set<std::string> seen;
  // Of two entries with one name, the JVM takes the later.
  for (auto file = files.rbegin(); file != files.rend(); ++file) {
    if (!seen.insert(file->name).second) continue;
    int release = 0;
    std::string inner;
    if (!RE2::FullMatch(file->name, *kVersioned, &release, &inner)) {
      AddIfClass(file->name, file->content, 0, classes);
    } else if (is_multi_release && release >= kBaseRelease) {
      AddIfClass(inner, file->content, release, classes);
    }
  }
  return classes;
}

}  // namespace

absl::StatusOr<Classes> ReadClassPathEntry(const std::string& path) {
  Classes classes;
  absl::flat_hash_set<std::string> hidden;
  for (const std::string& entry : ReachedThrough(path)) {
    std::error_code error;
    absl::StatusOr<Classes> found = std::filesystem::is_directory(entry, error)
                                        ? ReadFolder(entry)
                                        : ReadJar(entry);
    // What a manifest lists is passed over if it is no jar.
    if (!found.ok() && entry == path) return found;
    if (!found.ok()) continue;
    std::erase_if(*found, [&](const JavaClass& one) {
      return hidden.contains(one.name);
    });
    for (JavaClass& one : *found) {
      hidden.insert(one.name);
      classes.push_back(std::move(one));
    }
  }
  return classes;
}

}  // namespace dawn
