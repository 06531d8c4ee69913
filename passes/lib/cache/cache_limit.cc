#include "passes/lib/cache/cache_limit.h"

#include <algorithm>
#include <chrono>
#include <map>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/process.h"
#include "re2/re2.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;
using Time = fs::file_time_type;

constexpr std::chrono::days kCountInterval(1);
constexpr std::chrono::days kLifetime(14);
// A key has that many digits, and the files of its entry start with it.
constexpr size_t kKeyLength = 32;

struct Entry {
  Time used = Time::min();
  uint64_t size = 0;
  std::vector<fs::path> files;
};

// The least recently used comes first.
std::vector<Entry> ListEntries(const fs::path& folder) {
  std::map<std::string, Entry> by_key;
  std::error_code error;
  for (fs::directory_iterator file(folder, error), end; file != end;
       file.increment(error)) {
    std::string name = file->path().filename();
    if (name.size() < kKeyLength) continue;
    Entry& entry = by_key[name.substr(0, kKeyLength)];
    entry.used = std::max(entry.used, file->last_write_time(error));
    if (uint64_t size = file->file_size(error); !error) entry.size += size;
    entry.files.push_back(file->path());
  }
  std::vector<Entry> entries;
  entries.reserve(by_key.size());
  for (auto& [key, entry] : by_key) entries.push_back(std::move(entry));
  std::ranges::stable_sort(entries, {}, &Entry::used);
  return entries;
}

// Gives the size of what is left.
uint64_t Evict(const fs::path& folder, uint64_t limit, Time spare_after) {
  std::vector<Entry> entries = ListEntries(folder);
  uint64_t total = 0;
  for (const Entry& entry : entries) total += entry.size;
  // With room to spare, the next builds need not list the folder again.
  uint64_t goal = total > limit ? limit / 5 * 4 : limit;
  Time expiry = Time::clock::now() - kLifetime;
  for (const Entry& entry : entries) {
    if (entry.used >= spare_after || (total <= goal && entry.used >= expiry))
      break;
    std::error_code error;
    for (const fs::path& file : entry.files) fs::remove_all(file, error);
    total -= entry.size;
  }
  return total;
}

}  // namespace

absl::StatusOr<uint64_t> CacheLimit() {
  std::string text = Environment("DAWN_CACHE_SIZE");
  if (text.empty()) return uint64_t{1} << 30;
  uint64_t number = 0;
  std::string unit;
  if (!RE2::FullMatch(absl::AsciiStrToUpper(text),
                      R"((\d{1,9}) ?([KMG])(?:I?B)?)", &number, &unit))
    return Failure("DAWN_CACHE_SIZE is `", text,
                   "`: write a whole number and K, M or G, such as 500M");
  return number << 10 * (absl::string_view("KMG").find(unit) + 1);
}

void TrimCache(const fs::path& folder, uint64_t added, uint64_t limit,
               Time spare_after) {
  // A running total, dated by the last true count, spares most builds a count.
  fs::path tally = folder / "size";
  std::error_code error;
  Time counted = fs::last_write_time(tally, error);
  Time now = Time::clock::now();
  uint64_t total = 0;
  if (absl::SimpleAtoi(ReadFile(tally).value_or(""), &total) &&
      total <= limit && total + added <= limit &&
      counted > now - kCountInterval) {
    if (added == 0) return;
    total += added;
  } else {
    total = Evict(folder, limit, spare_after);
    counted = now;
  }
  if (WriteFile(tally, absl::StrCat(total)).ok())
    fs::last_write_time(tally, counted, error);
}

}  // namespace dawn
