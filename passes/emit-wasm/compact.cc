#include "passes/emit-wasm/compact.h"

#include <cstdint>
#include <optional>

namespace dawn {
namespace {

constexpr size_t kPreambleBytes = 8;
constexpr char kCodeSection = 10;

std::string Leb(size_t value) {
  std::string bytes;
  for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
  return bytes + static_cast<char>(value);
}

// Past the end it gives zeros, and is no longer `ok`.
class Reader {
 public:
  explicit Reader(absl::string_view bytes) : rest_(bytes) {}

  bool ok() const { return ok_; }
  bool has_more() const { return ok_ && !rest_.empty(); }

  absl::string_view Take(size_t count) {
    ok_ = ok_ && count <= rest_.size();
    absl::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  uint8_t Byte() {
    absl::string_view taken = Take(1);
    return taken.empty() ? 0 : taken[0];
  }
  uint64_t Unsigned() {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      uint8_t byte = Byte();
      value |= uint64_t{byte & 0x7Fu} << shift;
      if (byte < 0x80) break;
    }
    return value;
  }
  // Without the last groups, where they only repeat the sign.
  std::string ShortSigned() {
    std::string bytes;
    do {
      bytes += static_cast<char>(Byte());
    } while ((bytes.back() & 0x80) != 0);
    while (bytes.size() > 1 &&
           bytes.back() == ((bytes[bytes.size() - 2] & 0x40) != 0 ? 0x7F : 0)) {
      bytes.pop_back();
      bytes.back() &= 0x7F;
    }
    return bytes;
  }

 private:
  absl::string_view rest_;
  bool ok_ = true;
};

// How many unsigned numbers follow the opcode. Nothing for one that is not
// known.
std::optional<int> IndexesAfter(uint8_t opcode) {
  switch (opcode) {
    case 0x00 ... 0x01:  // unreachable, nop
    case 0x05:           // else
    case 0x0B:           // end
    case 0x0F:           // return
    case 0x1A ... 0x1B:  // drop, select
    case 0x45 ... 0xC4:  // arithmetic
      return 0;
    case 0x0C ... 0x0D:  // br, br_if
    case 0x10:           // call
    case 0x20 ... 0x24:  // locals and globals
    case 0x3F ... 0x40:  // memory.size, memory.grow
      return 1;
    case 0x11:           // call_indirect
    case 0x28 ... 0x3E:  // loads and stores
      return 2;
    default:
      return std::nullopt;
  }
}

// The same for an opcode after 0xFC: conversions, memory.copy and memory.fill.
std::optional<int> IndexesAfterPrefixed(uint64_t opcode) {
  if (opcode <= 7) return 0;
  if (opcode == 10) return 2;
  return opcode == 11 ? std::optional(1) : std::nullopt;
}

std::optional<std::string> ShortBody(absl::string_view body) {
  Reader in(body);
  std::string out;
  auto copy_unsigned = [&] {
    uint64_t value = in.Unsigned();
    out += Leb(value);
    return value;
  };
  // Each group of locals is a count and a type.
  for (uint64_t groups = copy_unsigned(); groups > 0 && in.ok(); --groups) {
    copy_unsigned();
    out += static_cast<char>(in.Byte());
  }
  while (in.has_more()) {
    uint8_t opcode = in.Byte();
    out += static_cast<char>(opcode);
    std::optional<uint64_t> indexes = 0;
    switch (opcode) {
      case 0x02 ... 0x04:  // block, loop, if
      case 0x41 ... 0x42:  // integer constants
        out += in.ShortSigned();
        break;
      case 0x43 ... 0x44:  // float constants
        out += std::string(in.Take(opcode == 0x43 ? 4 : 8));
        break;
      case 0x0E:  // br_table
        indexes = copy_unsigned() + 1;
        break;
      case 0xFC:
        indexes = IndexesAfterPrefixed(copy_unsigned());
        break;
      default:
        indexes = IndexesAfter(opcode);
    }
    if (!indexes) return std::nullopt;
    for (uint64_t i = 0; i < *indexes && in.ok(); ++i) copy_unsigned();
  }
  return in.ok() ? std::optional(out) : std::nullopt;
}

std::string ShortCode(absl::string_view section) {
  Reader in(section);
  std::string out = Leb(in.Unsigned());
  while (in.has_more()) {
    absl::string_view body = in.Take(in.Unsigned());
    std::string shorter = ShortBody(body).value_or(std::string(body));
    out += Leb(shorter.size()) + shorter;
  }
  return in.ok() ? out : std::string(section);
}

}  // namespace

std::string WithShortNumbers(absl::string_view module) {
  Reader in(module);
  std::string out(in.Take(kPreambleBytes));
  while (in.has_more()) {
    auto id = static_cast<char>(in.Byte());
    std::string section(in.Take(in.Unsigned()));
    if (id == kCodeSection) section = ShortCode(section);
    out += id + Leb(section.size()) + section;
  }
  return in.ok() ? out : std::string(module);
}

}  // namespace dawn
