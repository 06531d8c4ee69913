#include "passes/emit-wasm/function_body.h"

#include <tuple>
#include <utility>

#include "passes/emit-wasm/binary.h"

namespace dawn {
namespace {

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

// What follows an opcode after 0xFD: unsigned numbers, and then plain bytes.
std::pair<int, size_t> AfterVectorOpcode(uint64_t opcode) {
  switch (opcode) {
    case 0x00 ... 0x0B:  // loads and stores
    case 0x5C ... 0x5D:
      return {2, 0};
    case 0x0C ... 0x0D:  // a constant, a shuffle
      return {0, 16};
    case 0x15 ... 0x22:  // of one lane
      return {0, 1};
    case 0x54 ... 0x5B:  // loads and stores of one lane
      return {2, 1};
    default:
      return {0, 0};
  }
}

}  // namespace

std::optional<FunctionBody> DecodeBody(absl::string_view bytes) {
  WasmReader in(bytes);
  FunctionBody body;
  std::string& out = body.bytes;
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
    if (opcode <= static_cast<uint8_t>(WasmControl::kReturn))
      body.controls.push_back({static_cast<WasmControl>(opcode), out.size()});
    out += static_cast<char>(opcode);
    std::optional<uint64_t> indexes = 0;
    size_t plain_bytes = 0;
    switch (opcode) {
      case 0x02 ... 0x04:  // block, loop, if
      case 0x41 ... 0x42:  // integer constants
        out += in.ShortSigned();
        break;
      case 0x43 ... 0x44:  // float constants
        plain_bytes = opcode == 0x43 ? 4 : 8;
        break;
      case 0x0C ... 0x0D:  // br, br_if
        body.controls.back().depth = copy_unsigned();
        break;
      case 0x0E:  // br_table
        indexes = copy_unsigned() + 1;
        break;
      case 0xFC:
        indexes = IndexesAfterPrefixed(copy_unsigned());
        break;
      case 0xFD:
        std::tie(indexes, plain_bytes) = AfterVectorOpcode(copy_unsigned());
        break;
      default:
        indexes = IndexesAfter(opcode);
    }
    if (!indexes) return std::nullopt;
    for (uint64_t i = 0; i < *indexes && in.ok(); ++i) copy_unsigned();
    out += std::string(in.Take(plain_bytes));
  }
  return in.ok() ? std::optional(std::move(body)) : std::nullopt;
}

}  // namespace dawn
