#include "passes/lib/cache/cache.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <chrono>
#include <cstdlib>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "passes/lib/cache/cache_limit.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/leftovers.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

// Holds a scratch folder for each build that is running, or was killed.
constexpr char kBuilds[] = "builds";
// In a scratch folder. Its date is the build's start.
constexpr char kClaim[] = ".claim";
// `run` leaves the JVM or node that long to open an entry.
constexpr std::chrono::minutes kGrace(1);

// Holds no descriptor when the lock cannot be had.
Descriptor Locked(const fs::path& path, int how, int flags = 0) {
  Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | flags, 0666));
  return flock(file.number(), how) == 0 ? std::move(file) : Descriptor();
}

// Removes the scratch folders of killed builds. Gives the start of the oldest
// build that runs.
fs::file_time_type SweepBuilds(const fs::path& builds) {
  fs::file_time_type oldest = fs::file_time_type::clock::now();
  std::error_code error;
  for (fs::directory_iterator build(builds, error), end; build != end;
       build.increment(error)) {
    fs::path claim = build->path() / kClaim;
    if (!fs::exists(claim, error) ||
        Locked(claim, LOCK_SH | LOCK_NB).number() >= 0) {
      fs::remove_all(build->path(), error);
    } else {
      oldest = std::min(oldest, fs::last_write_time(claim, error));
    }
  }
  return oldest;
}

std::string HashOf(absl::string_view bytes) {
  XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return absl::StrFormat("%016x%016x", hash.high64, hash.low64);
}

// What is kept beside an entry, to tell whether it is still as it was made.
// Empty when the file cannot be read.
std::string ChecksumOf(const std::string& path) {
  absl::StatusOr<std::string> content = ReadFile(path);
  if (!content.ok()) return "";
  return absl::StrCat(HashOf(*content),
                      access(path.c_str(), X_OK) == 0 ? " executable" : "");
}

}  // namespace

// A hash of hashes, so that bytes cannot move from one input to the next.
std::string CacheKey(const std::vector<std::string>& inputs) {
  std::string hashes;
  for (const std::string& input : inputs) hashes += HashOf(input);
  return HashOf(hashes);
}

std::string StampOf(const std::string& path) {
  struct stat info {};
  if (stat(path.c_str(), &info) != 0) return "";
  return absl::StrCat(path, " ", info.st_ino, " ", info.st_size, " ",
                      info.st_ctim.tv_sec, ".", info.st_ctim.tv_nsec);
}

Cache::~Cache() {
  if (scratch_.empty()) return;
  DropTemporary(scratch_);
  if (!is_lasting()) return;
  Descriptor alone = Locked(folder_, LOCK_EX);
  if (alone.number() < 0) return;
  TrimCache(folder_, added_bytes_, limit_,
            SweepBuilds(folder_ / kBuilds) - kGrace);
}

bool Cache::MakeScratchIn(const fs::path& parent) {
  std::error_code error;
  fs::create_directories(parent, error);
  // No sweep must see the folder before it is claimed.
  Descriptor unswept = Locked(folder_, LOCK_SH);
  Uninterrupted guard;
  std::string pattern = parent / "dawn-build-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) return false;
  scratch_ = pattern;
  NoteTemporary(scratch_);
  claim_ = Locked(scratch_ / kClaim, LOCK_EX, O_CREAT);
  return true;
}

fs::path CacheHome() {
  fs::path home = Environment("XDG_CACHE_HOME");
  if (home.is_absolute()) return home / "dawn";
  home = Environment("HOME");
  return home.is_absolute() ? home / ".cache" / "dawn" : "/dev/null";
}

fs::path CacheFolder() { return CacheHome() / "objects"; }

absl::Status Cache::Open() {
  ASSIGN_OR_RETURN(limit_, CacheLimit());
  folder_ = CacheFolder();
  // A class path cannot name an entry with a colon in it.
  if (!absl::StrContains(folder_.string(), ':') &&
      MakeScratchIn(folder_ / kBuilds) && access(folder_.c_str(), W_OK) == 0)
    return absl::OkStatus();
  if (!scratch_.empty()) DropTemporary(std::exchange(scratch_, {}));
  std::error_code error;
  fs::path temporary = fs::temp_directory_path(error);
  if (!MakeScratchIn(error ? "/tmp" : fs::absolute(temporary, error))) {
    return absl::UnavailableError(
        "there is nowhere to build: set XDG_CACHE_HOME to a folder that can be "
        "written");
  }
  folder_ = scratch_;
  return absl::OkStatus();
}

bool Cache::Has(const std::string& key) const {
  std::string path = PathOf(key);
  if (Descriptor untrimmed = Locked(folder_, LOCK_SH);
      utimensat(AT_FDCWD, path.c_str(), nullptr, 0) != 0)
    return false;
  std::string checksum = ChecksumOf(path);
  return !checksum.empty() && ReadFile(path + ".sum").value_or("") == checksum;
}

absl::Status Cache::Keep(const std::string& key) const {
  std::string checksum = ChecksumOf(ScratchPath(key));
  RETURN_IF_ERROR(WriteFile(ScratchPath(key + ".sum"), checksum));
  std::error_code error;
  added_bytes_ += fs::file_size(ScratchPath(key), error) + checksum.size();
  return MoveIn({key, key + ".sum"});
}

absl::Status Cache::MoveIn(const std::vector<std::string>& names) const {
  std::error_code error;
  Descriptor untrimmed = Locked(folder_, LOCK_SH);
  for (const std::string& name : names) {
    if (fs::is_directory(PathOf(name), error))
      fs::remove_all(PathOf(name), error);
    fs::rename(ScratchPath(name), PathOf(name), error);
    if (error)
      return absl::UnavailableError("cannot write " + PathOf(name) + ": " +
                                    error.message());
  }
  return absl::OkStatus();
}

absl::Status Cache::Put(const std::string& key,
                        absl::string_view content) const {
  RETURN_IF_ERROR(WriteFile(ScratchPath(key), content));
  return Keep(key);
}

absl::Status Cache::PutUnchecked(const std::string& key,
                                 absl::string_view content) const {
  RETURN_IF_ERROR(WriteFile(ScratchPath(key), content));
  added_bytes_ += content.size();
  return MoveIn({key});
}

absl::Status Cache::Append(const std::string& key,
                           absl::string_view content) const {
  Descriptor file(
      open(PathOf(key).c_str(), O_WRONLY | O_APPEND | O_NONBLOCK | O_CLOEXEC));
  added_bytes_ += content.size();
  return WriteDescriptor(file.number(), content);
}

}  // namespace dawn
