#include "ir-schema/stream/stream.h"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "ir-schema/stream.pb.h"
#include "ir-schema/stream/codec_support.h"

namespace dawn {
namespace {

constexpr absl::string_view kMagic = "DAWNIR\r\n";
constexpr int kLengthDelimited = 2;

void AppendVarint(uint64_t value, std::string& out) {
  for (; value >= 0x80; value >>= 7) out += static_cast<char>(value | 0x80);
  out += static_cast<char>(value);
}

std::string PrefixOf(const Record& record) {
  std::string prefix;
  AppendVarint(static_cast<int>(record.kind) << 3 | kLengthDelimited, prefix);
  AppendVarint(record.payload.size(), prefix);
  return prefix;
}

absl::Status Truncated() { return Failure("the IR is cut short"); }

// Adds the bytes that it reads to `consumed`.
absl::StatusOr<uint64_t> ReadVarint(std::FILE* file, uint64_t& consumed) {
  uint64_t value = 0;
  for (int shift = 0; shift < 35; shift += 7) {
    int byte = std::fgetc(file);
    if (byte == EOF) return Truncated();
    ++consumed;
    value |= static_cast<uint64_t>(byte & 0x7f) << shift;
    if (byte < 0x80) return value;
  }
  return Damaged("a length is too large");
}

absl::StatusOr<Record> ReadRecord(std::FILE* file) {
  uint64_t ignored = 0;
  uint64_t prefix = 0;
  ASSIGN_OR_RETURN(uint64_t total, ReadVarint(file, ignored));
  ASSIGN_OR_RETURN(uint64_t key, ReadVarint(file, prefix));
  ASSIGN_OR_RETURN(uint64_t size, ReadVarint(file, prefix));
  uint64_t field = key >> 3;
  if ((key & 7) != kLengthDelimited || field == 0 ||
      field > static_cast<int>(RecordKind::kFile) || prefix + size != total) {
    return Damaged("a record is of no known kind");
  }
  Record record{static_cast<RecordKind>(field), ""};
  // In pieces, so that a false length cannot claim gigabytes.
  while (record.payload.size() < size) {
    size_t start = record.payload.size();
    size_t piece = std::min<uint64_t>(size - start, 1 << 24);
    record.payload.resize(start + piece);
    if (std::fread(&record.payload[start], 1, piece, file) != piece)
      return Truncated();
  }
  return record;
}

absl::StatusOr<Stream> ReadAndClose(std::FILE* file) {
  if (file == nullptr) return Failure(std::strerror(errno));
  absl::StatusOr<Stream> stream = ReadStream(file);
  std::fclose(file);
  return stream;
}

}  // namespace

Header Header::After(Stage next) const {
  Header header{next, guarantees};
  header.guarantees.emplace_back(InfoOf(next).name);
  return header;
}

absl::StatusOr<Header> StreamReader::ReadHeader() {
  std::string magic(kMagic.size(), '\0');
  magic.resize(std::fread(magic.data(), 1, magic.size(), file_));
  if (magic.empty())
    return Failure("the input is empty, where Dawn IR was expected");
  if (magic != kMagic) return Failure("the input is not Dawn IR");
  ASSIGN_OR_RETURN(Record record, ReadRecord(file_));
  if (record.kind != RecordKind::kHeader) return Damaged("it has no header");
  proto::Header in;
  RETURN_IF_ERROR(ParseMessage(record.payload, in));
  if (in.format_version() > kFormatVersion) {
    return Failure("the IR has format version ", in.format_version(),
                   ", and this toolchain reads up to ", kFormatVersion);
  }
  Header header;
  for (const std::string& name : in.guarantees()) {
    header.guarantees.push_back(name);
    header.stage = StageNamed(name).value_or(header.stage);
  }
  if (in.language() != InfoOf(header.stage).language)
    return Damaged("its language does not fit its guarantees");
  return header;
}

absl::StatusOr<std::optional<Record>> StreamReader::Next() {
  ASSIGN_OR_RETURN(Record record, ReadRecord(file_));
  if (record.kind == RecordKind::kEnd) return std::optional<Record>();
  return std::optional<Record>(std::move(record));
}

absl::StatusOr<Stream> ReadStream(std::FILE* file) {
  StreamReader reader(file);
  Stream stream;
  ASSIGN_OR_RETURN(stream.header, reader.ReadHeader());
  while (true) {
    ASSIGN_OR_RETURN(std::optional<Record> record, reader.Next());
    if (!record) return stream;
    stream.records.push_back(*std::move(record));
  }
}

absl::StatusOr<Stream> ReadStreamFile(const std::string& path) {
  absl::StatusOr<Stream> stream = ReadAndClose(std::fopen(path.c_str(), "rb"));
  if (!stream.ok()) return Failure(path, ": ", stream.status().message());
  return stream;
}

absl::StatusOr<Stream> ParseStream(const std::string& bytes) {
  return ReadAndClose(
      fmemopen(const_cast<char*>(bytes.data()), bytes.size(), "rb"));
}

Record Encode(const Header& header) {
  proto::Header out;
  out.set_format_version(kFormatVersion);
  out.set_language(InfoOf(header.stage).language);
  for (const std::string& name : header.guarantees) out.add_guarantees(name);
  return {RecordKind::kHeader, out.SerializeAsString()};
}

std::string FrameHeader(const Header& header) {
  return absl::StrCat(kMagic, FrameRecord(Encode(header)));
}

std::string MessageOf(const Record& record) {
  return PrefixOf(record) + record.payload;
}

std::string FrameRecord(const Record& record) {
  std::string prefix = PrefixOf(record);
  std::string frame;
  AppendVarint(prefix.size() + record.payload.size(), frame);
  absl::StrAppend(&frame, prefix, record.payload);
  return frame;
}

std::string BytesOf(const Stream& stream) {
  std::string bytes = FrameHeader(stream.header);
  for (const Record& record : stream.records) bytes += FrameRecord(record);
  return bytes + FrameEnd();
}

std::string FrameEnd() { return FrameRecord({RecordKind::kEnd, ""}); }

Record Encode(const Diagnostic& diagnostic) {
  proto::Diagnostic out;
  out.set_code(diagnostic.code);
  out.set_message(diagnostic.message);
  out.set_hint(diagnostic.hint);
  EncodeLocation(diagnostic.location, out.mutable_location());
  return {RecordKind::kDiagnostic, out.SerializeAsString()};
}

Record Encode(const ArtifactFile& file) {
  proto::ArtifactFile out;
  out.set_name(file.name);
  out.set_content(file.content);
  return {RecordKind::kFile, out.SerializeAsString()};
}

absl::StatusOr<Diagnostic> DecodeDiagnostic(const Record& record) {
  proto::Diagnostic in;
  RETURN_IF_ERROR(ParseMessage(record.payload, in));
  return Diagnostic{in.code(), in.message(), in.hint(),
                    DecodeLocation(in.location())};
}

absl::StatusOr<ArtifactFile> DecodeFile(const Record& record) {
  proto::ArtifactFile in;
  RETURN_IF_ERROR(ParseMessage(record.payload, in));
  return ArtifactFile{in.name(), in.content()};
}

}  // namespace dawn
