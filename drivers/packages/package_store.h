// Unpacked archives, in XDG_CACHE_HOME/dawn/packages, each named by its hash.
#pragma once

#include <map>
#include <memory>

#include "passes/lib/cache/cache.h"
#include "passes/load/packages.h"

namespace dawn {

// A download waits in a scratch folder until all of a command's packages are
// known to be sound, and is then moved in whole. So a failure leaves the store
// as it was, and builds can share it without a lock. A package that is damaged
// there is fetched again.
class PackageStore {
 public:
  // An editor's analysis may download nothing.
  explicit PackageStore(bool may_download = true)
      : may_download_(may_download) {}

  static std::filesystem::path Folder() { return CacheHome() / "packages"; }

  // Gives the hash of what the URL holds.
  absl::StatusOr<std::string> Fetch(const std::string& url);
  std::filesystem::path FolderOf(const std::string& hash) const;

  // The packages of the project in `folder`, fetched as needed.
  absl::StatusOr<std::unique_ptr<PackageGraph>> Resolve(
      const std::filesystem::path& folder,
      const std::optional<std::string>& manifest = std::nullopt);

 private:
  absl::StatusOr<std::filesystem::path> Find(const Dependency& dependency);
  absl::Status KeepFetched();

  bool may_download_;
  std::optional<Cache> scratch_;
  std::map<std::string, std::filesystem::path> fetched_;
};

// `cache verify`: hashes every stored package again. Gives the exit code.
absl::StatusOr<int> VerifyStore();

}  // namespace dawn
