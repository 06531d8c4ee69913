#include "ir-schema/stream/columns.h"

#include <algorithm>
#include <cstring>

#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/wire_format_lite.h"

namespace dawn {
namespace {

namespace io = google::protobuf::io;
using google::protobuf::internal::WireFormatLite;

const uint8_t* BytesOf(absl::string_view text) {
  return reinterpret_cast<const uint8_t*>(text.data());
}

absl::string_view TextOf(const uint8_t* begin, const uint8_t* end) {
  return {reinterpret_cast<const char*>(begin),
          static_cast<size_t>(end - begin)};
}

// `bytes` are those that `in` reads.
[[gnu::always_inline]] inline bool ReadField(io::CodedInputStream& in,
                                             const uint8_t* bytes,
                                             WireField& field) {
  int begin = in.CurrentPosition();
  uint32_t tag = in.ReadTagNoLastTag();
  field.number = WireFormatLite::GetTagFieldNumber(tag);
  if (field.number == 0) return false;
  WireFormatLite::WireType type = WireFormatLite::GetTagWireType(tag);
  int content = in.CurrentPosition();
  if (type == WireFormatLite::WIRETYPE_LENGTH_DELIMITED) {
    field.form = WireField::Form::kDelimited;
    int size = 0;
    if (!in.ReadVarintSizeAsInt(&size)) return false;
    content = in.CurrentPosition();
    if (!in.Skip(size)) return false;
  } else {
    field.form = type == WireFormatLite::WIRETYPE_VARINT
                     ? WireField::Form::kVarint
                     : WireField::Form::kOther;
    if (!WireFormatLite::SkipField(&in, tag)) return false;
  }
  field.content = TextOf(bytes + content, bytes + in.CurrentPosition());
  field.whole = TextOf(bytes + begin, bytes + in.CurrentPosition());
  return true;
}

}  // namespace

bool FirstField(absl::string_view message, WireField& field) {
  const uint8_t* bytes = BytesOf(message);
  io::CodedInputStream in(bytes, static_cast<int>(message.size()));
  return ReadField(in, bytes, field);
}

bool ForEachField(absl::string_view message,
                  absl::FunctionRef<void(const WireField&)> visit) {
  const uint8_t* bytes = BytesOf(message);
  io::CodedInputStream in(bytes, static_cast<int>(message.size()));
  for (WireField field; in.CurrentPosition() < message.size(); visit(field)) {
    if (!ReadField(in, bytes, field)) return false;
  }
  return true;
}

void AppendField(int number, absl::string_view content, std::string& out) {
  uint8_t prefix[2 * kLongestVarint];
  uint8_t* end = io::CodedOutputStream::WriteVarint64ToArray(
      content.size(),
      WireFormatLite::WriteTagToArray(
          number, WireFormatLite::WIRETYPE_LENGTH_DELIMITED, prefix));
  out.append(reinterpret_cast<const char*>(prefix), end - prefix);
  out.append(content.data(), content.size());
}

void ColumnReader::Add(const WireField& part) {
  absl::string_view bytes = part.content;
  if (part.form == WireField::Form::kOther || bytes.empty()) return;
  if (static_cast<uint8_t>(bytes.back()) >= 0x80) {
    has_failed_ = true;
    return;
  }
  if (!empty()) {
    if (joined_.empty()) joined_ = std::string(TextOf(next_, end_));
    bytes = joined_.append(bytes.data(), bytes.size());
  }
  next_ = BytesOf(bytes);
  end_ = next_ + bytes.size();
}

size_t ColumnReader::Count() const {
  // Each number has one byte without the top bit. Eight are counted at a time.
  constexpr uint64_t kLowBits = 0x0101010101010101;
  size_t count = end_ - next_;
  const uint8_t* at = next_;
  for (uint64_t word = 0; end_ - at >= sizeof word; at += sizeof word) {
    std::memcpy(&word, at, sizeof word);
    count -= (word >> 7 & kLowBits) * kLowBits >> 56;
  }
  for (; at != end_; ++at) count -= *at >> 7;
  return count;
}

uint64_t ColumnReader::RestOf(uint64_t low) {
  for (int shift = 14; shift < 7 * kLongestVarint; shift += 7) {
    uint64_t byte = *next_++;
    low |= (byte & 0x7f) << shift;
    if (byte < 0x80) return low;
  }
  return Fail();
}

void ColumnWriter::Flush(int number, std::string& out) {
  if (next_ != bytes_.get())
    AppendField(number, TextOf(bytes_.get(), next_), out);
  next_ = bytes_.get();
}

void ColumnWriter::Grow(size_t room) {
  size_t size = 2 * (next_ - bytes_.get()) + room;
  std::unique_ptr<uint8_t[]> larger(new uint8_t[size]);
  next_ = std::copy(bytes_.get(), next_, larger.get());
  end_ = larger.get() + size;
  bytes_ = std::move(larger);
}

}  // namespace dawn
