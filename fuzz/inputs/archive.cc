// The archives of packages, and jars.

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "drivers/packages/file_tree.h"
#include "fuzz/inputs/harness.h"
#include "passes/lib/jvm/zip.h"
#include "passes/load/manifest.h"

namespace dawn {

void Feed(const std::string& input) {
  if (absl::StatusOr<FileTree> tree = Unpack(input); tree.ok()) {
    for (const auto& [path, content] : *tree)
      Require(!path.empty() && StaysInside(path), "a file stays in its folder");
  }
  absl::StatusOr<std::vector<ArtifactFile>> files = ReadZip(input, "");
  if (!files.ok()) return;
  absl::StatusOr<std::string> jar = WriteZip(*files);
  if (!jar.ok()) return;
  absl::StatusOr<std::vector<ArtifactFile>> again = ReadZip(*jar, "");
  Require(again.status());
  // Reading normalises a name that is marked as UTF-8, or passes over its file.
  bool is_ascii = absl::c_all_of(*files, [](const ArtifactFile& file) {
    return absl::c_all_of(file.name, absl::ascii_isascii) &&
           !absl::StrContains(file.name, '\\');
  });
  Require(!is_ascii || WriteZip(*again) == jar,
          "a jar reads back as it was written");
}

}  // namespace dawn
