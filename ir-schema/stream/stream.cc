#include "ir-schema/stream/stream.h"

#include <cerrno>
#include <cstring>

#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/io/zero_copy_stream_impl.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "google/protobuf/wire_format_lite.h"
#include "ir-schema/core/format_1.h"
#include "ir-schema/stream.pb.h"
#include "ir-schema/stream/codec_support.h"

namespace dawn {
namespace {

namespace io = google::protobuf::io;
using google::protobuf::internal::WireFormatLite;

constexpr absl::string_view kMagic = "DAWNIR\r\n";
constexpr int kBufferSize = 1 << 16;

bool IsKnown(RecordKind kind) {
  switch (kind) {
    using enum RecordKind;
    case kHeader:
    case kEnd:
    case kDiagnostic:
    case kSource:
    case kSyntax:
    case kInterface:
    case kTyped:
    case kCore:
    case kFile:
    case kSummary:
      return true;
  }
  return false;
}

uint32_t TagOf(RecordKind kind) {
  return WireFormatLite::MakeTag(static_cast<int>(kind),
                                 WireFormatLite::WIRETYPE_LENGTH_DELIMITED);
}

std::string Varint(uint64_t value) {
  uint8_t bytes[10];
  return {bytes, io::CodedOutputStream::WriteVarint64ToArray(value, bytes)};
}

std::string PrefixOf(const Record& record) {
  return Varint(TagOf(record.kind)) + Varint(record.payload.size());
}

absl::Status Truncated() { return Failure("the IR is cut short"); }

absl::StatusOr<Stream> ReadAll(StreamReader reader) {
  Stream stream;
  ASSIGN_OR_RETURN(stream.header, reader.ReadHeader());
  while (true) {
    ASSIGN_OR_RETURN(std::optional<Record> record, reader.Next());
    if (!record) return stream;
    stream.records.push_back(*std::move(record));
  }
}

}  // namespace

Header Header::After(Stage next) const {
  Header header{next, guarantees};
  header.guarantees.emplace_back(InfoOf(next).name);
  return header;
}

StreamReader::StreamReader(std::FILE* file)
    : input_(std::make_unique<io::FileInputStream>(fileno(file), kBufferSize)) {
}

StreamReader::StreamReader(absl::string_view bytes)
    : input_(
          std::make_unique<io::ArrayInputStream>(bytes.data(), bytes.size())) {}

StreamReader::~StreamReader() = default;

absl::StatusOr<Record> StreamReader::ReadRecord() {
  io::CodedInputStream in(input_.get());
  uint64_t total = 0;
  uint32_t tag = 0;
  int size = 0;
  if (!in.ReadVarint64(&total)) return Truncated();
  int start = in.CurrentPosition();
  if (!in.ReadVarint32(&tag) || !in.ReadVarintSizeAsInt(&size))
    return Truncated();
  int field = WireFormatLite::GetTagFieldNumber(tag);
  Record record{static_cast<RecordKind>(field), ""};
  if (tag != TagOf(record.kind) || !IsKnown(record.kind) ||
      uint64_t{0} + size + (in.CurrentPosition() - start) != total)
    return Damaged("a record is of no known kind");
  // The string grows as bytes come, so a false length claims no memory.
  if (!in.ReadString(&record.payload, size)) return Truncated();
  return record;
}

absl::StatusOr<Header> StreamReader::ReadHeader() {
  std::string magic;
  io::CodedInputStream(input_.get()).ReadString(&magic, kMagic.size());
  if (magic.empty())
    return Failure("the input is empty, where Dawn IR was expected");
  if (magic != kMagic) return Failure("the input is not Dawn IR");
  ASSIGN_OR_RETURN(Record record, ReadRecord());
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
  stage_ = header.stage;
  is_format_1_ = in.format_version() <= 1;
  return header;
}

absl::StatusOr<std::optional<Record>> StreamReader::Next() {
  if (migrated_.empty()) {
    ASSIGN_OR_RETURN(Record record, ReadRecord());
    if (record.kind == RecordKind::kEnd) return std::optional<Record>();
    // A user's pass may put a header of its own before the records it forwards.
    if (record.kind == RecordKind::kSummary) is_format_1_ = false;
    if (!is_format_1_ || record.kind != RecordKind::kCore)
      return std::optional(std::move(record));
    ASSIGN_OR_RETURN(std::vector<Record> records, MigrateCore(record, stage_));
    migrated_.assign(records.begin(), records.end());
  }
  std::optional<Record> next = std::move(migrated_.front());
  migrated_.pop_front();
  return next;
}

absl::StatusOr<Stream> ReadStream(std::FILE* file) {
  return ReadAll(StreamReader(file));
}

absl::StatusOr<Stream> ReadStreamFile(const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "rb");
  if (file == nullptr) return Failure(path, ": ", std::strerror(errno));
  absl::StatusOr<Stream> stream = ReadStream(file);
  std::fclose(file);
  if (!stream.ok()) return Failure(path, ": ", stream.status().message());
  return stream;
}

absl::StatusOr<Stream> ParseStream(const std::string& bytes) {
  return ReadAll(StreamReader(bytes));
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
  return absl::StrCat(Varint(prefix.size() + record.payload.size()), prefix,
                      record.payload);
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
