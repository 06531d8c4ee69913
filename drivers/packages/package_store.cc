#include "drivers/packages/package_store.h"

#include <fcntl.h>

#include <cstdio>
#include <set>

#include "absl/strings/match.h"
#include "drivers/base/console.h"
#include "drivers/base/toolchain.h"
#include "drivers/packages/download.h"
#include "drivers/packages/file_tree.h"
#include "passes/lib/base/text.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/process_main.h"
#include "passes/load/url.h"

namespace dawn {
namespace fs = std::filesystem;

namespace {

bool HasItsHash(const fs::path& folder) {
  absl::StatusOr<FileTree> tree = ReadTree(folder);
  return tree.ok() &&
         FolderInStore(folder.parent_path(), HashOf(*tree)) == folder;
}

// The same, but it reads the files only if one has been touched since it did.
bool IsWhole(const fs::path& folder) {
  std::vector<std::string> stamps = {StampOf(folder)};
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error))
    stamps.push_back(StampOf(entry->path()));
  if (error) return false;
  std::string stamp = CacheKey(stamps);
  fs::path record = folder.parent_path() / "checked" / CacheKey({folder});
  if (ReadFile(record).value_or("") == stamp) return true;
  if (!HasItsHash(folder)) return false;
  fs::create_directories(record.parent_path(), error);
  WriteFile(record, stamp).IgnoreError();
  return true;
}

}  // namespace

absl::StatusOr<std::string> PackageStore::Fetch(const std::string& url) {
  std::string shown = WithoutSecrets(url);
  if (!may_download_) return Failure(shown, " has not been downloaded");
  ASSIGN_OR_RETURN(std::string archive, Download(url, kLargestArchive));
  absl::StatusOr<FileTree> tree = Unpack(archive);
  if (!tree.ok())
    return absl::UnavailableError(
        absl::StrCat("cannot use ", shown, ": ", tree.status().message()));
  std::string hash = HashOf(*tree);
  if (fetched_.contains(hash) || IsWhole(FolderOf(hash))) return hash;
  if (!scratch_) RETURN_IF_ERROR(scratch_.emplace().Open());
  fs::path folder = FolderInStore(scratch_->ScratchPath(""), hash);
  if (absl::Status status = WriteTree(*tree, folder); !status.ok())
    return absl::UnavailableError(
        absl::StrCat("cannot unpack ", shown, ": ", status.message()));
  fetched_[hash] = folder;
  return hash;
}

fs::path PackageStore::FolderOf(const std::string& hash) const {
  return fetched_.contains(hash) ? fetched_.at(hash)
                                 : FolderInStore(Folder(), hash);
}

absl::StatusOr<fs::path> PackageStore::Find(const Dependency& dependency) {
  if (!fetched_.contains(dependency.hash) &&
      !IsWhole(FolderOf(dependency.hash))) {
    ASSIGN_OR_RETURN(std::string hash, Fetch(dependency.url));
    if (hash != dependency.hash)
      return Failure("the files in ", WithoutSecrets(dependency.url),
                     " do not have the manifest's hash: theirs is ", hash);
  }
  return FolderOf(dependency.hash);
}

absl::Status PackageStore::KeepFetched() {
  std::error_code error;
  fs::create_directories(Folder(), error);
  for (const auto& [hash, folder] : std::exchange(fetched_, {})) {
    fs::rename(folder, FolderOf(hash), error);
    // Another build may have been first. Otherwise what is there is damaged,
    // and goes with the scratch folder.
    if (error && !IsWhole(FolderOf(hash)))
      renameat2(AT_FDCWD, folder.c_str(), AT_FDCWD, FolderOf(hash).c_str(),
                RENAME_EXCHANGE);
    if (!IsWhole(FolderOf(hash)))
      return absl::UnavailableError(
          "cannot write " + Folder().string() +
          ": set XDG_CACHE_HOME to a folder that can be written");
  }
  return absl::OkStatus();
}

absl::StatusOr<std::unique_ptr<PackageGraph>> PackageStore::Resolve(
    const fs::path& folder, const std::optional<std::string>& manifest) {
  PackagePlaces places{
      [this](const Dependency& dependency) { return Find(dependency); },
      SharedPath("packages")};
  auto graph = std::make_unique<PackageGraph>(folder, places, manifest);
  if (fetched_.empty() || !graph->diagnostics().empty()) return graph;
  RETURN_IF_ERROR(KeepFetched());
  return std::make_unique<PackageGraph>(folder, places, manifest);
}

absl::StatusOr<int> VerifyStore() {
  std::set<fs::path> folders;
  std::error_code error;
  for (fs::directory_iterator entry(PackageStore::Folder(), error), end;
       entry != end; entry.increment(error)) {
    if (absl::StartsWith(entry->path().filename().string(), "d1-"))
      folders.insert(entry->path());
  }
  int damaged = 0;
  for (const fs::path& folder : folders) {
    if (HasItsHash(folder)) continue;
    ++damaged;
    PrintError(absl::StrCat("error: ", folder.string(),
                            " no longer has its hash: delete it, and the next "
                            "build fetches it again\n"));
  }
  RETURN_IF_ERROR(
      PrintOutput(absl::StrCat(Counted(folders.size(), "package"), " checked, ",
                               damaged, " damaged\n")));
  return damaged == 0 ? kExitOk : kExitProgramError;
}

}  // namespace dawn
