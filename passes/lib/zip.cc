#include "passes/lib/zip.h"

#include <zlib.h>

#include "absl/strings/match.h"
#include "ir-schema/status.h"
#include "passes/lib/byte_reader.h"

namespace dawn {
namespace {

constexpr absl::string_view kLocalMark = "PK\3\4";
constexpr absl::string_view kEntryMark = "PK\1\2";
constexpr absl::string_view kEndMark = "PK\5\6";
constexpr absl::string_view kLargeEndMark = "PK\6\7";
constexpr size_t kLargeEndSize = 20;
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
  size_t end = archive.rfind(kEndMark);
  if (end == absl::string_view::npos) return Damaged();
  ByteReader trailer(archive, end + 12);
  size_t directory_size = trailer.LittleEndian(4);
  size_t directory_offset = trailer.LittleEndian(4);
  // A launcher script may stand before the archive, and shift every offset.
  bool is_large =
      end >= kLargeEndSize &&
      absl::StartsWith(archive.substr(end - kLargeEndSize), kLargeEndMark);
  size_t shift = is_large ? 0 : end - directory_size - directory_offset;
  ByteReader directory(archive, directory_offset + shift);
  std::vector<ArtifactFile> files;
  while (directory.Take(4) == kEntryMark) {
    directory.Take(6);
    uint64_t method = directory.LittleEndian(2);
    directory.Take(8);
    size_t stored_size = directory.LittleEndian(4);
    size_t size = directory.LittleEndian(4);
    size_t name_size = directory.LittleEndian(2);
    size_t other_size = directory.LittleEndian(2) + directory.LittleEndian(2);
    directory.Take(8);
    ByteReader local(archive, directory.LittleEndian(4) + shift);
    absl::string_view name = directory.Take(name_size);
    directory.Take(other_size);
    if (!absl::EndsWith(name, suffix)) continue;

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
  if (!trailer.ok() || !directory.ok()) return Damaged();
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
