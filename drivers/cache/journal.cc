// A row is a field that holds a checksum and then its own fields. A field is a
// length and that many bytes. Numbers are 64 bits, in this machine's order.

#include "drivers/cache/journal.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <xxhash.h>

#include <cstring>
#include <optional>

#include "passes/lib/cache/cache.h"

namespace dawn {
namespace {

using Row = Journal::Row;

constexpr size_t kWord = sizeof(uint64_t);
// A file smaller than this is never worth rewriting.
constexpr size_t kSlack = 64 << 10;

std::optional<uint64_t> TakeWord(absl::string_view& bytes) {
  uint64_t word = 0;
  if (bytes.size() < kWord) return std::nullopt;
  std::memcpy(&word, bytes.data(), kWord);
  bytes.remove_prefix(kWord);
  return word;
}

std::optional<absl::string_view> TakeField(absl::string_view& bytes) {
  std::optional<uint64_t> size = TakeWord(bytes);
  if (!size || *size > bytes.size()) return std::nullopt;
  absl::string_view field = bytes.substr(0, *size);
  bytes.remove_prefix(*size);
  return field;
}

std::optional<Row> TakeRow(absl::string_view& bytes) {
  absl::string_view fields = TakeField(bytes).value_or("");
  std::optional<uint64_t> checksum = TakeWord(fields);
  if (checksum != XXH3_64bits(fields.data(), fields.size()))
    return std::nullopt;
  Row row;
  while (std::optional<absl::string_view> field = TakeField(fields))
    row.push_back(*field);
  return row;
}

size_t SizeOf(std::span<const Row> rows) {
  size_t size = 0;
  for (const Row& row : rows) {
    size += 2 * kWord;
    for (absl::string_view field : row) size += kWord + field.size();
  }
  return size;
}

std::string BytesOf(std::span<const Row> rows) {
  std::string bytes;
  bytes.reserve(SizeOf(rows));
  auto add_word = [&](uint64_t word) {
    bytes.append(reinterpret_cast<const char*>(&word), kWord);
  };
  for (const Row& row : rows) {
    add_word(SizeOf({&row, 1}) - kWord);
    add_word(0);
    size_t start = bytes.size();
    for (absl::string_view field : row) {
      add_word(field.size());
      bytes.append(field.data(), field.size());
    }
    uint64_t checksum = XXH3_64bits(&bytes[start], bytes.size() - start);
    std::memcpy(&bytes[start - kWord], &checksum, kWord);
  }
  return bytes;
}

// Marks it as used, as the cache drops what has the oldest date.
Descriptor OpenEntry(const std::string& name) {
  Descriptor file(
      open((CacheFolder() / name).c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  if (file.number() >= 0) futimens(file.number(), nullptr);
  return file;
}

}  // namespace

Journal::Journal(const std::string& key)
    : name_(key + ".modules"), mapped_(OpenEntry(name_)) {
  for (absl::string_view rest = mapped_.bytes(); !rest.empty();) {
    std::optional<Row> row = TakeRow(rest);
    if (!row) return;
    rows_.push_back(*std::move(row));
  }
  is_whole_ = !rows_.empty();
}

void Journal::Save(std::span<const Row> added,
                   std::span<const Row> live) const {
  Cache cache;
  if (added.empty() || !cache.Open().ok() || !cache.is_lasting()) return;
  bool may_grow = is_whole_ && mapped_.bytes().size() + SizeOf(added) <=
                                   SizeOf(live) * 3 / 2 + kSlack;
  if (!may_grow || !cache.Append(name_, BytesOf(added)).ok())
    cache.PutUnchecked(name_, BytesOf(live)).IgnoreError();
}

}  // namespace dawn
