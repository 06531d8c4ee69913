#include "drivers/packages/file_tree.h"

#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <memory>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "drivers/packages/sha256.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/lib/os/files.h"
#include "passes/load/manifest.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr int kMostEntries = 100000;

class Unpacker {
 public:
  absl::StatusOr<FileTree> Run(const std::string& bytes) {
    archive_read_support_filter_gzip(reader_.get());
    archive_read_support_format_tar(reader_.get());
    archive_read_support_format_zip_seekable(reader_.get());
    if (archive_read_open_memory(reader_.get(), bytes.data(), bytes.size()) !=
        ARCHIVE_OK)
      return Damaged();
    archive_entry* entry = nullptr;
    for (int count = 0;; ++count) {
      int status = archive_read_next_header(reader_.get(), &entry);
      if (status == ARCHIVE_EOF) return std::move(tree_);
      if (status != ARCHIVE_OK) return Damaged();
      if (count == kMostEntries)
        return Failure("it has more than 100,000 entries");
      RETURN_IF_ERROR(Add(entry));
    }
  }

 private:
  absl::Status Damaged() const {
    const char* reason = archive_error_string(reader_.get());
    return Failure("it is no zip or tar.gz, or it is cut short or damaged",
                   reason != nullptr ? absl::StrCat(" (", reason, ")") : "");
  }

  absl::Status Add(archive_entry* entry) {
    const char* name = archive_entry_pathname(entry);
    if (name == nullptr) return Damaged();
    if (!StaysInside(name))
      return Failure("its entry ", Quoted(name),
                     " leaves the archive's folder");
    if (archive_entry_filetype(entry) == AE_IFDIR) return absl::OkStatus();
    if (archive_entry_filetype(entry) != AE_IFREG ||
        archive_entry_hardlink(entry) != nullptr)
      return Failure("its entry ", Quoted(name),
                     " is a link or a device, and a package holds only files");
    std::vector<std::string> names = absl::StrSplit(
        name, '/',
        [](absl::string_view one) { return !one.empty() && one != "."; });
    auto [file, is_new] = tree_.try_emplace(absl::StrJoin(names, "/"));
    if (!is_new || names.empty())
      return Failure("its entry ", Quoted(name), " has no path of its own");
    char piece[1 << 16];
    for (la_ssize_t size = 0;
         (size = archive_read_data(reader_.get(), piece, sizeof piece)) != 0;) {
      if (size < 0) return Damaged();
      total_ += size;
      if (total_ > kLargestArchive)
        return Failure("it unpacks to more than 256 MiB");
      file->second.append(piece, size);
    }
    return absl::OkStatus();
  }

  std::unique_ptr<archive, int (*)(archive*)> reader_{archive_read_new(),
                                                      archive_read_free};
  FileTree tree_;
  size_t total_ = 0;
};

FileTree WithoutTopFolder(FileTree tree) {
  if (tree.empty()) return tree;
  std::string top =
      tree.begin()->first.substr(0, tree.begin()->first.find('/')) + "/";
  // In sorted order, all have the prefix if the first and the last do.
  if (!absl::StartsWith(tree.begin()->first, top) ||
      !absl::StartsWith(tree.rbegin()->first, top))
    return tree;
  FileTree stripped;
  for (auto& [path, content] : tree)
    stripped[path.substr(top.size())] = std::move(content);
  return stripped;
}

}  // namespace

absl::StatusOr<FileTree> Unpack(const std::string& archive) {
  // libarchive gives names in the locale's encoding, and the hash is over
  // UTF-8.
  std::setlocale(LC_CTYPE, "C.UTF-8");
  absl::StatusOr<FileTree> tree = Unpacker().Run(archive);
  std::setlocale(LC_CTYPE, "C");
  if (!tree.ok()) return tree;
  return WithoutTopFolder(*std::move(tree));
}

absl::StatusOr<FileTree> ReadTree(const fs::path& folder) {
  FileTree tree;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    fs::file_type type = entry->symlink_status(error).type();
    if (type == fs::file_type::directory) continue;
    if (type != fs::file_type::regular)
      return Failure(entry->path().string(), " is not a regular file");
    ASSIGN_OR_RETURN(tree[entry->path().lexically_relative(folder)],
                     ReadFile(entry->path()));
  }
  if (error)
    return Failure("cannot read ", folder.string(), ": ", error.message());
  return tree;
}

absl::Status WriteTree(const FileTree& tree, const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  for (const auto& [path, content] : tree) {
    fs::create_directories((folder / path).parent_path(), error);
    RETURN_IF_ERROR(WriteFile(folder / path, content));
  }
  return absl::OkStatus();
}

std::string HashOf(const FileTree& tree) {
  const std::string nul(1, '\0');
  Sha256 hash;
  for (const auto& [path, content] : tree)
    hash.Add(path)
        .Add(nul)
        .Add(absl::StrCat(content.size()))
        .Add(nul)
        .Add(content);
  return "d1:" + hash.Hex();
}

}  // namespace dawn
