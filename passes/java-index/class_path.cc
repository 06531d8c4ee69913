#include "passes/java-index/class_path.h"

#include <filesystem>

#include "ir-schema/status.h"
#include "passes/lib/class_reader.h"
#include "passes/lib/files.h"
#include "passes/lib/zip.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

absl::StatusOr<std::vector<ArtifactFile>> ClassFilesIn(
    const std::string& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) {
    ASSIGN_OR_RETURN(std::string archive, ReadFile(path));
    return ReadZip(archive, ".class");
  }
  std::vector<ArtifactFile> files;
  for (fs::recursive_directory_iterator entry(path, error), end; entry != end;
       entry.increment(error)) {
    if (entry->path().extension() != ".class") continue;
    ASSIGN_OR_RETURN(std::string content, ReadFile(entry->path()));
    files.push_back(
        {entry->path().lexically_relative(path), std::move(content)});
  }
  return files;
}

}  // namespace

absl::StatusOr<std::vector<JavaClass>> ReadClassPathEntry(
    const std::string& path) {
  ASSIGN_OR_RETURN(std::vector<ArtifactFile> files, ClassFilesIn(path));
  std::vector<JavaClass> classes;
  for (const ArtifactFile& file : files) {
    absl::StatusOr<ReadClass> read = ReadClassFile(file.content);
    if (!read.ok()) return Failure(file.name, ": ", read.status().message());
    // The JVM finds a class only at the path of its name.
    if (file.name == read->declared.name + ".class")
      classes.push_back(std::move(read->declared));
  }
  return classes;
}

}  // namespace dawn
