// Files that are kept between builds, each named by a hash of all its inputs.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "passes/lib/os/process.h"

namespace dawn {

// 32 hex digits.
std::string CacheKey(const std::vector<std::string>& inputs);

// Changes when the file is replaced. Empty when there is none.
std::string StampOf(const std::string& path);

// XDG_CACHE_HOME/dawn. With no home, it is a place that cannot be written.
std::filesystem::path CacheHome();

// Its `objects`, which holds the entries.
std::filesystem::path CacheFolder();

// Where the folder cannot be written, nothing is kept and builds still work.
// Several builds may share it at once.
class Cache {
 public:
  Cache() = default;
  Cache(const Cache&) = delete;
  Cache& operator=(const Cache&) = delete;
  ~Cache();

  absl::Status Open();
  // Whether the entries outlive this object.
  bool is_lasting() const { return folder_ != scratch_; }

  std::string PathOf(const std::string& key) const { return folder_ / key; }
  // False for a damaged entry. Also marks it as used, so that it is not trimmed
  // while this object lives, or for a minute.
  bool Has(const std::string& key) const;

  // Where to write a file. Unless it is then kept, it goes with this object.
  std::string ScratchPath(const std::string& name) const {
    return scratch_ / name;
  }
  // Makes the scratch file of that name an entry, in one step.
  absl::Status Keep(const std::string& key) const;
  absl::Status Put(const std::string& key, absl::string_view content) const;

  // For an entry that holds checksums of its own, which `Has` never finds.
  absl::Status PutUnchecked(const std::string& key,
                            absl::string_view content) const;
  // Fails when there is no such entry.
  absl::Status Append(const std::string& key, absl::string_view content) const;

 private:
  absl::Status MoveIn(const std::vector<std::string>& names) const;
  bool MakeScratchIn(const std::filesystem::path& parent);

  std::filesystem::path folder_;
  std::filesystem::path scratch_;
  // Locked, which tells other builds that this one still runs.
  Descriptor claim_;
  uint64_t limit_ = 0;
  mutable uint64_t added_bytes_ = 0;
};

}  // namespace dawn
