#include "drivers/serve/site_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "drivers/packages/sha256.h"
#include "ir-schema/base/status.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/leftovers.h"
#include "passes/lib/os/process.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr char kListFile[] = ".dawn-site";
constexpr char kStagingFolder[] = ".dawn-site.tmp";
constexpr char kListHeading[] =
    "# `dawnc build --site` wrote these files, and replaces no others.\n";

// Names and hashes. A name has two while its file is being replaced.
using Written = std::set<std::pair<std::string, std::string>>;

std::string HashOf(const std::string& content) {
  return Sha256().Add(content).Hex();
}

// A line that cannot be read claims no file.
Written ParseList(const std::string& text) {
  Written written;
  for (absl::string_view line : absl::StrSplit(text, '\n')) {
    std::pair<std::string, std::string> fields =
        absl::StrSplit(absl::StripSuffix(line, "\r"), absl::MaxSplits("  ", 1));
    std::string name;
    if (absl::CUnescape(fields.second, &name) && !name.empty() &&
        fs::path(name).is_relative() &&
        std::ranges::count(fs::path(name), "..") == 0)
      written.emplace(name, fields.first);
  }
  return written;
}

std::string PrintList(const Written& written) {
  std::string text = kListHeading;
  for (const auto& [name, hash] : written)
    absl::StrAppend(&text, hash, "  ", absl::Utf8SafeCEscape(name), "\n");
  return text;
}

absl::Status Cannot(const char* action, const fs::path& path,
                    const std::error_code& error) {
  return Failure("cannot ", action, " ", path.string(), ": ", error.message());
}

class Update {
 public:
  explicit Update(fs::path folder) : folder_(std::move(folder)) {}

  absl::Status Run(const SiteFiles& files) {
    RETURN_IF_ERROR(FindOwnFiles());
    for (const auto& [name, source] : files) {
      const fs::path* path = std::get_if<fs::path>(&source);
      ASSIGN_OR_RETURN(
          std::string content,
          path != nullptr ? ReadFile(*path) : std::get<std::string>(source));
      RETURN_IF_ERROR(Stage(name, content));
    }
    return Commit();
  }

 private:
  fs::file_type TypeOf(const fs::path& name) const {
    std::error_code error;
    return fs::symlink_status(folder_ / name, error).type();
  }

  fs::path StagedPath(size_t index) const {
    return folder_ / kStagingFolder / absl::StrCat(index);
  }

  // The first name above it that is no real folder, or the empty path.
  fs::path FirstNonFolderAbove(const fs::path& name) const {
    fs::path above;
    for (const fs::path& step : name.parent_path()) {
      if (TypeOf(above /= step) != fs::file_type::directory) return above;
    }
    return {};
  }

  // Empty unless it is a plain file, with no link on the way to it.
  std::string HashThere(const std::string& name) const {
    if (!FirstNonFolderAbove(name).empty() ||
        TypeOf(name) != fs::file_type::regular)
      return "";
    absl::StatusOr<std::string> content = ReadFile(folder_ / name);
    return content.ok() ? HashOf(*content) : "";
  }

  absl::Status FindOwnFiles() {
    if (TypeOf(kListFile) == fs::file_type::not_found) return absl::OkStatus();
    if (TypeOf(kListFile) != fs::file_type::regular) return InTheWay(kListFile);
    ASSIGN_OR_RETURN(std::string text, ReadFile(folder_ / kListFile));
    for (const auto& [name, hash] : ParseList(text)) {
      listed_.insert(name);
      if (!hash.empty() && HashThere(name) == hash) own_[name] = hash;
    }
    return absl::OkStatus();
  }

  // Whether removing the own files leaves nothing under that name.
  bool CanBeFreed(const fs::path& name) const {
    fs::file_type type = TypeOf(name);
    if (type != fs::file_type::directory)
      return type == fs::file_type::not_found || own_.contains(name);
    std::error_code error;
    if (fs::is_empty(folder_ / name, error)) return false;
    for (fs::directory_iterator entry(folder_ / name, error), end; entry != end;
         entry.increment(error)) {
      if (!CanBeFreed(name / entry->path().filename())) return false;
    }
    return !error;
  }

  absl::Status InTheWay(const fs::path& name) const {
    return Failure(
        (folder_ / name).lexically_normal().string(), " is in the way, and ",
        listed_.contains(name) ? "has changed since an earlier build wrote it"
                               : "no earlier build wrote it",
        "\nhint: a site's own files belong in the project's `web` "
        "folder; move it, or give `--site` another folder");
  }

  absl::Status Stage(const std::string& name, const std::string& content) {
    std::string hash = HashOf(content);
    auto own = own_.find(name);
    if (own != own_.end() && own->second == hash) {
      written_.emplace(name, hash);
      return absl::OkStatus();
    }
    // The user's equal file serves as well, and stays theirs.
    if (own == own_.end() && HashThere(name) == hash) return absl::OkStatus();
    fs::path above = FirstNonFolderAbove(name);
    if (fs::path needed = above.empty() ? fs::path(name) : above;
        !CanBeFreed(needed))
      return InTheWay(needed);
    RETURN_IF_ERROR(WriteFile(StagedPath(staged_.size()), content));
    staged_.push_back(name);
    written_.emplace(name, hash);
    return absl::OkStatus();
  }

  // With the folders that this leaves empty.
  absl::Status Remove(const fs::path& name) const {
    std::error_code error;
    fs::remove(folder_ / name, error);
    if (error) return Cannot("remove", folder_ / name, error);
    for (fs::path above = name.parent_path();
         !above.empty() && rmdir((folder_ / above).c_str()) == 0;)
      above = above.parent_path();
    return absl::OkStatus();
  }

  absl::Status Commit() const {
    Uninterrupted guard;
    // Should this be cut short, the next run knows the old files and the new.
    Written both = written_;
    both.insert(own_.begin(), own_.end());
    RETURN_IF_ERROR(WriteFile(folder_ / kListFile, PrintList(both)));
    for (const auto& [name, hash] : own_) {
      auto next = written_.lower_bound({name, ""});
      if (next == written_.end() || next->first != name)
        RETURN_IF_ERROR(Remove(name));
    }
    for (size_t i = 0; i < staged_.size(); ++i) {
      fs::path path = folder_ / staged_[i];
      std::error_code error;
      fs::create_directories(path.parent_path(), error);
      if (!error) fs::rename(StagedPath(i), path, error);
      if (error) return Cannot("write", path, error);
    }
    return WriteFile(folder_ / kListFile, PrintList(written_));
  }

  fs::path folder_;
  std::set<std::string> listed_;
  // The hash of each file that is as an earlier run wrote it.
  std::map<std::string, std::string> own_;
  // What the folder is to have from this run, and which of those must change.
  Written written_;
  std::vector<std::string> staged_;
};

}  // namespace

absl::Status UpdateSiteFolder(const fs::path& folder, const SiteFiles& files) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) return Cannot("make the folder", folder, error);
  // Builds of one site take turns.
  Descriptor lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  flock(lock.number(), LOCK_EX);

  // A build that was killed may have left one.
  fs::path staging = folder / kStagingFolder;
  DropTemporary(staging);
  NoteTemporary(staging);
  absl::Cleanup drop = [&] { DropTemporary(staging); };
  fs::create_directory(staging, error);
  if (error) return Cannot("write in", folder, error);
  return Update(folder).Run(files);
}

}  // namespace dawn
