#include "drivers/base/artifact.h"

#include <algorithm>
#include <filesystem>

#include "drivers/base/console.h"
#include "passes/lib/os/files.h"

namespace dawn {

namespace fs = std::filesystem;

absl::StatusOr<std::vector<ArtifactFile>> FilesIn(const Stream& stream) {
  if (stream.records.empty() ||
      std::ranges::any_of(stream.records, [](const Record& record) {
        return record.kind != RecordKind::kFile;
      }))
    return Failure(
        "an emitter writes one or more files and nothing else, and this IR is "
        "not that");
  std::vector<ArtifactFile> files;
  for (const Record& record : stream.records) {
    ASSIGN_OR_RETURN(files.emplace_back(), DecodeFile(record));
    const std::string& name = files.back().name;
    fs::path path(name);
    if (!path.has_filename() || path.is_absolute() ||
        std::ranges::count(path, "..") > 0 ||
        std::ranges::any_of(name, [](unsigned char c) { return c < ' '; }))
      return Failure("the emitter named a file `", name,
                     "`, which is no plain relative path");
  }
  return files;
}

absl::Status WriteArtifact(std::vector<ArtifactFile> files,
                           const std::string& output) {
  if (files.size() > 1 && files.back().name == "note.txt") {
    PrintError("note: " + files.back().content + "\n");
    files.pop_back();
  }
  return files.size() == 1 ? WriteFile(output, files[0].content)
                           : WriteInto(files, output);
}

absl::Status WriteInto(const std::vector<ArtifactFile>& files,
                       const std::string& folder) {
  for (const ArtifactFile& file : files) {
    fs::path path = fs::path(folder) / file.name;
    std::error_code error;
    fs::create_directories(path.parent_path(), error);
    if (error)
      return Failure("cannot make the folder ", path.parent_path().string(),
                     ": ", error.message());
    RETURN_IF_ERROR(WriteFile(path, file.content));
  }
  return absl::OkStatus();
}

bool IsNamedAsSource(const std::string& path) {
  fs::path name = fs::path(path).filename();
  return name.extension() == ".dawn" || name == "dawn.toml" ||
         name == "dawn.lock";
}

absl::Status CheckNotAnInput(const std::string& output,
                             const std::vector<std::string>& inputs) {
  std::error_code error;
  if (!fs::is_regular_file(output, error)) return absl::OkStatus();
  auto refusal = [&](const std::string& input) {
    return Failure("the output ", output, " would replace the input ", input,
                   ": give `-o` another name");
  };
  for (const std::string& input : inputs) {
    if (fs::equivalent(output, input, error)) return refusal(input);
  }
  std::string real = fs::canonical(output, error);
  return IsNamedAsSource(real) ? refusal(real) : absl::OkStatus();
}

std::vector<std::string> PathsFor(const std::vector<ArtifactFile>& files,
                                  const std::string& output) {
  std::vector<std::string> paths = {output};
  for (const ArtifactFile& file : files)
    paths.push_back(fs::path(output) / file.name);
  return paths;
}

}  // namespace dawn
