// The archives of packages, and jars.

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
  Require(WriteZip(*again) == jar, "a jar reads back as it was written");
}

}  // namespace dawn
