#include "passes/lib/jvm/zip.h"

#include <zlib.h>

#include <optional>

#include "absl/strings/match.h"
#include "ir-schema/base/status.h"
#include "passes/lib/jvm/byte_reader.h"

namespace dawn {
namespace {

constexpr absl::string_view kLocalMark = "PK\3\4";
constexpr absl::string_view kEntryMark = "PK\1\2";
constexpr absl::string_view kEndMark = "PK\5\6";
constexpr absl::string_view kLargeEndMark = "PK\6\6";
constexpr absl::string_view kLocatorMark = "PK\6\7";
constexpr size_t kLargeEndSize = 56;
constexpr size_t kLocatorSize = 20;
constexpr uint64_t kLargeFieldsTag = 1;
constexpr int kStored = 0;
constexpr size_t kLargestEntry = size_t{1} << 28;

absl::Status Damaged() {
  return Failure("it is not a zip archive, or it is damaged");
}

void Append(std::string& out,
            std::initializer_list<std::pair<uint64_t, int>> fields) {
  for (auto [value, size] : fields) {
    for (int i = 0; i < size; ++i) out += static_cast<char>(value >> (8 * i));
  }
}

bool HasMark(absl::string_view archive, size_t at, absl::string_view mark) {
  return ByteReader(archive, at).Take(mark.size()) == mark;
}

struct Directory {
  absl::string_view entries;
  // A launcher script may stand before the archive, and shift every offset.
  size_t shift;
};

// The directory that the end record at `end` describes, if it is one.
std::optional<Directory> DirectoryBefore(absl::string_view archive,
                                         size_t end) {
  ByteReader record(archive, end + 12);
  size_t size = record.LittleEndian(4);
  size_t offset = record.LittleEndian(4);
  bool is_last = end + 22 + record.LittleEndian(2) == archive.size();
  if (!record.ok()) return std::nullopt;

  // Zip64 puts a larger record, and then its offset, before this one.
  if (HasMark(archive, end - kLocatorSize, kLocatorMark)) {
    size_t stated = ByteReader(archive, end - kLocatorSize + 8).LittleEndian(8);
    for (size_t at : {stated, end - kLocatorSize - kLargeEndSize}) {
      if (at >= end || !HasMark(archive, at, kLargeEndMark)) continue;
      ByteReader large(archive, at + 40);
      size = large.LittleEndian(8);
      offset = large.LittleEndian(8);
      end = at;
      break;
    }
  }
  if (size > end || offset > end - size) return std::nullopt;
  if (size == 0 ? !is_last : !HasMark(archive, end - size, kEntryMark))
    return std::nullopt;
  return Directory{archive.substr(end - size, size), end - size - offset};
}

// The archive's comment may hold the end record's mark too.
std::optional<Directory> FindDirectory(absl::string_view archive) {
  // Any earlier, the record is that of a stored archive, in one that was cut.
  constexpr size_t kLongestTail = 22 + UINT16_MAX;
  for (size_t end = archive.rfind(kEndMark);
       end != archive.npos && archive.size() - end <= kLongestTail;
       end = end == 0 ? archive.npos : archive.rfind(kEndMark, end - 1)) {
    if (std::optional<Directory> directory = DirectoryBefore(archive, end))
      return directory;
  }
  return std::nullopt;
}

// A number that is all ones in its own field is the next one in zip64's.
void Widen(absl::string_view extra, std::initializer_list<size_t*> numbers) {
  for (ByteReader fields(extra); fields.ok();) {
    uint64_t tag = fields.LittleEndian(2);
    ByteReader field(fields.Take(fields.LittleEndian(2)));
    if (tag != kLargeFieldsTag) continue;
    for (size_t* number : numbers) {
      if (*number == UINT32_MAX) *number = field.LittleEndian(8);
    }
  }
}

}  // namespace

absl::StatusOr<std::string> Inflate(absl::string_view data, size_t size,
                                    bool is_wrapped) {
  if (size > kLargestEntry) return Failure("an entry is larger than 256 MiB");
  std::string out(size, '\0');
  z_stream stream{
      .next_in = reinterpret_cast<Bytef*>(const_cast<char*>(data.data())),
      .avail_in = static_cast<uInt>(data.size()),
      .next_out = reinterpret_cast<Bytef*>(out.data()),
      .avail_out = static_cast<uInt>(size)};
  bool is_whole =
      inflateInit2(&stream, is_wrapped ? MAX_WBITS : -MAX_WBITS) == Z_OK &&
      inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
  inflateEnd(&stream);
  if (!is_whole) return Failure("an entry's compressed data is damaged");
  return out;
}

absl::StatusOr<std::vector<ArtifactFile>> ReadZip(absl::string_view archive,
                                                  absl::string_view suffix) {
  std::optional<Directory> found = FindDirectory(archive);
  if (!found) return Damaged();
  ByteReader directory(found->entries);
  std::vector<ArtifactFile> files;
  while (directory.Take(4) == kEntryMark) {
    directory.Take(6);
    uint64_t method = directory.LittleEndian(2);
    directory.Take(8);
    size_t stored_size = directory.LittleEndian(4);
    size_t size = directory.LittleEndian(4);
    size_t name_size = directory.LittleEndian(2);
    size_t extra_size = directory.LittleEndian(2);
    size_t comment_size = directory.LittleEndian(2);
    directory.Take(8);
    size_t offset = directory.LittleEndian(4);
    absl::string_view name = directory.Take(name_size);
    Widen(directory.Take(extra_size), {&size, &stored_size, &offset});
    directory.Take(comment_size);
    if (!directory.ok()) return Damaged();
    if (!absl::EndsWithIgnoreCase(name, suffix)) continue;

    ByteReader local(archive, offset + found->shift);
    if (local.Take(4) != kLocalMark) return Damaged();
    local.Take(22);
    local.Take(local.LittleEndian(2) + local.LittleEndian(2));
    absl::string_view data = local.Take(stored_size);
    if (!local.ok()) return Damaged();
    ASSIGN_OR_RETURN(std::string content, method == kStored
                                              ? std::string(data)
                                              : Inflate(data, size, false));
    files.push_back({std::string(name), std::move(content)});
  }
  // The loop must have ended for want of bytes, and not at a wrong mark.
  if (directory.ok()) return Damaged();
  return files;
}

absl::StatusOr<std::string> WriteZip(const std::vector<ArtifactFile>& files) {
  constexpr int kVersion = 10;
  constexpr int kUtf8Names = 1 << 11;
  // 1 January 2000, as DOS counts.
  constexpr int kDate = 20 << 9 | 1 << 5 | 1;
  std::string out;
  std::string directory;
  for (const auto& [name, content] : files) {
    std::string common;
    uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(content.data()),
                             content.size());
    Append(common, {{kVersion, 2},
                    {kUtf8Names, 2},
                    {kStored, 2},
                    {0, 2},
                    {kDate, 2},
                    {checksum, 4},
                    {content.size(), 4},
                    {content.size(), 4},
                    {name.size(), 2},
                    {0, 2}});
    absl::StrAppend(&directory, kEntryMark);
    Append(directory, {{kVersion, 2}});
    directory += common;
    Append(directory, {{0, 6}, {0, 4}, {out.size(), 4}});
    directory += name;
    absl::StrAppend(&out, kLocalMark, common, name, content);
  }
  if (files.size() >= UINT16_MAX || out.size() + directory.size() >= UINT32_MAX)
    return Failure("the jar would have more than 65,534 entries or 4 GiB");
  size_t directory_offset = out.size();
  absl::StrAppend(&out, directory, kEndMark);
  Append(out, {{0, 4},
               {files.size(), 2},
               {files.size(), 2},
               {directory.size(), 4},
               {directory_offset, 4},
               {0, 2}});
  return out;
}

}  // namespace dawn
