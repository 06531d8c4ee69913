#include "drivers/cache.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <chrono>
#include <cstdlib>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "drivers/toolchain.h"
#include "passes/lib/files.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::days kTrimInterval(1);
constexpr std::chrono::days kLifetime(14);

bool IsOlderThan(const fs::path& path, std::chrono::days age) {
  std::error_code error;
  return fs::last_write_time(path, error) <
         fs::file_time_type::clock::now() - age;
}

}  // namespace

// 128-bit FNV-1a.
std::string CacheKey(const std::vector<std::string>& inputs) {
  using Wide = unsigned __int128;
  Wide hash = Wide{0x6c62272e07bb0142} << 64 | 0x62b821756295c58d;
  auto add = [&](const std::string& text) {
    for (unsigned char byte : text)
      hash = (hash ^ byte) * (Wide{1} << 88 | 0x13b);
  };
  for (const std::string& input : inputs) {
    add(std::to_string(input.size()) + ":");
    add(input);
  }
  return absl::StrFormat("%016x%016x", static_cast<uint64_t>(hash >> 64),
                         static_cast<uint64_t>(hash));
}

std::string StampOf(const std::string& path) {
  struct stat info {};
  if (stat(path.c_str(), &info) != 0) return "";
  return absl::StrCat(path, " ", info.st_ino, " ", info.st_size, " ",
                      info.st_ctim.tv_sec, ".", info.st_ctim.tv_nsec);
}

Cache::~Cache() {
  std::error_code error;
  if (!scratch_.empty()) fs::remove_all(scratch_, error);
}

bool Cache::MakeScratchIn(const fs::path& parent) {
  std::error_code error;
  fs::create_directories(parent, error);
  std::string pattern = parent / "dawn-build-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) return false;
  scratch_ = pattern;
  return true;
}

fs::path CacheHome() {
  fs::path home = Environment("XDG_CACHE_HOME");
  if (home.is_absolute()) return home / "dawn";
  home = Environment("HOME");
  return home.is_absolute() ? home / ".cache" / "dawn" : "/dev/null";
}

absl::Status Cache::Open() {
  folder_ = CacheHome() / "objects";
  // A class path cannot name an entry with a colon in it.
  if (!absl::StrContains(folder_.string(), ':') && MakeScratchIn(folder_)) {
    Trim();
    return absl::OkStatus();
  }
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

void Cache::Trim() const {
  fs::path stamp = folder_ / "trimmed";
  if (!IsOlderThan(stamp, kTrimInterval) || !WriteFile(stamp, "").ok()) return;
  std::error_code error;
  for (fs::directory_iterator entry(folder_, error), end; entry != end;
       entry.increment(error)) {
    if (IsOlderThan(entry->path(), kLifetime))
      fs::remove_all(entry->path(), error);
  }
}

bool Cache::Has(const std::string& key) const {
  return utimensat(AT_FDCWD, PathOf(key).c_str(), nullptr, 0) == 0;
}

absl::Status Cache::Keep(const std::string& key) const {
  std::error_code error;
  fs::rename(ScratchPath(key), PathOf(key), error);
  return error ? absl::UnavailableError("cannot write " + PathOf(key) + ": " +
                                        error.message())
               : absl::OkStatus();
}

}  // namespace dawn
