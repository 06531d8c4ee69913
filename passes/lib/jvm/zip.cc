#include "passes/lib/jvm/zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>

#include <clocale>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "ir-schema/base/status.h"
#include "passes/lib/jvm/byte_reader.h"

namespace dawn {
namespace {

constexpr absl::string_view kLocalMark = "PK\3\4";
constexpr absl::string_view kEntryMark = "PK\1\2";
constexpr absl::string_view kEndMark = "PK\5\6";
constexpr absl::string_view kLargeEndMark = "PK\6\6";
constexpr absl::string_view kLocatorMark = "PK\6\7";
constexpr size_t kEndSize = 22;
constexpr size_t kLargeEndSize = 56;
constexpr size_t kLocatorSize = 20;
constexpr int kStored = 0;
constexpr size_t kLargestEntry = size_t{1} << 28;

absl::Status Damaged() {
  return Failure("it is not a zip archive, or it is damaged");
}

bool HasMark(absl::string_view file, size_t at, absl::string_view mark) {
  return ByteReader(file, at).Take(mark.size()) == mark;
}

// The archive that the end record at `end` closes, if it is one. Empty if it
// has no entries.
std::optional<absl::string_view> ArchiveEndingAt(absl::string_view file,
                                                 size_t end) {
  ByteReader record(file, end + 12);
  size_t size = record.LittleEndian(4);
  size_t offset = record.LittleEndian(4);
  bool is_last = end + kEndSize + record.LittleEndian(2) == file.size();
  if (!record.ok()) return std::nullopt;
  absl::string_view archive = file.substr(0, end + kEndSize);

  // Zip64 puts a larger record, and then its offset, before this one.
  if (HasMark(file, end - kLocatorSize, kLocatorMark)) {
    size_t stated = ByteReader(file, end - kLocatorSize + 8).LittleEndian(8);
    for (size_t at : {stated, end - kLocatorSize - kLargeEndSize}) {
      if (at >= end || !HasMark(file, at, kLargeEndMark)) continue;
      ByteReader large(file, at + 40);
      size = large.LittleEndian(8);
      offset = large.LittleEndian(8);
      end = at;
      break;
    }
  }
  // The directory ends at the record, and `offset` bytes of entries precede it.
  if (size > end || offset > end - size) return std::nullopt;
  if (size == 0 && is_last) return "";
  if (!HasMark(file, end - size, kEntryMark)) return std::nullopt;
  return archive.substr(end - size - offset);
}

// The file without a launcher script before the archive, or a comment after it.
// The JVM takes such a jar, but libarchive misses the end record behind a long
// comment, or behind one with the record's mark in it.
std::optional<absl::string_view> Trimmed(absl::string_view file) {
  // Any earlier, the record is that of a stored archive, in one that was cut.
  constexpr size_t kLongestTail = kEndSize + UINT16_MAX;
  for (size_t end = file.rfind(kEndMark);
       end != file.npos && file.size() - end <= kLongestTail;
       end = end == 0 ? file.npos : file.rfind(kEndMark, end - 1)) {
    if (auto archive = ArchiveEndingAt(file, end)) return archive;
  }
  return std::nullopt;
}

// While one exists, libarchive's results and speed do not depend on the user's
// settings.
class PlainSettings {
 public:
  PlainSettings() {
    // Names come in the locale's encoding.
    static const locale_t kUtf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    locale_ = uselocale(kUtf8);
    // With no TZ, each entry's date costs two looks at /etc/localtime.
    setenv("TZ", "UTC0", /*replace=*/0);
  }
  PlainSettings(const PlainSettings&) = delete;
  ~PlainSettings() {
    uselocale(locale_);
    if (!had_zone_) unsetenv("TZ");
  }

 private:
  locale_t locale_;
  bool had_zone_ = std::getenv("TZ") != nullptr;
};

absl::StatusOr<std::string> ContentOf(archive* reader, archive_entry* entry) {
  la_int64_t size = archive_entry_size(entry);
  if (static_cast<size_t>(size) > kLargestEntry)
    return Failure("an entry is larger than 256 MiB");
  std::string content(size, '\0');
  if (archive_read_data(reader, content.data(), content.size()) != size)
    return Failure("an entry's compressed data is damaged");
  return content;
}

void Append(std::string& out,
            std::initializer_list<std::pair<uint64_t, int>> fields) {
  for (auto [value, size] : fields) {
    for (int i = 0; i < size; ++i) out += static_cast<char>(value >> (8 * i));
  }
}

}  // namespace

absl::StatusOr<std::vector<ArtifactFile>> ReadZip(absl::string_view file,
                                                  absl::string_view suffix) {
  std::optional<absl::string_view> bytes = Trimmed(file);
  if (!bytes) return Damaged();
  std::vector<ArtifactFile> files;
  if (bytes->empty()) return files;

  PlainSettings settings;
  std::unique_ptr<archive, int (*)(archive*)> reader(archive_read_new(),
                                                     archive_read_free);
  archive_read_support_format_zip_seekable(reader.get());
  // As the JVM does.
  archive_read_set_options(reader.get(), "zip:ignorecrc32");
  if (archive_read_open_memory(reader.get(), bytes->data(), bytes->size()) !=
      ARCHIVE_OK)
    return Damaged();
  while (true) {
    archive_entry* entry = nullptr;
    int status = archive_read_next_header(reader.get(), &entry);
    if (status == ARCHIVE_EOF) return files;
    // It warns where an entry's header and the directory differ.
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) return Damaged();
    const char* name = archive_entry_pathname(entry);
    if (name == nullptr || archive_entry_filetype(entry) != AE_IFREG ||
        !absl::EndsWithIgnoreCase(name, suffix))
      continue;
    ASSIGN_OR_RETURN(std::string content, ContentOf(reader.get(), entry));
    files.push_back({name, std::move(content)});
  }
}

bool HasZipDirectory(absl::string_view file) {
  return Trimmed(file).has_value();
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
