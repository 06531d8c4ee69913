#include "passes/lib/c/c_syntax.h"

#include <bit>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "passes/lib/native/placement.h"

namespace dawn {

const char* CType(Layout layout) {
  switch (layout) {
    case Layout::kInt:
      return "int64_t";
    case Layout::kFloat:
      return "double";
    case Layout::kByte:
      return "uint8_t";
    case Layout::kCode:
      return "dawn_code";
    default:
      return "dawn_ref";
  }
}

std::string CFunctionName(Symbol name) {
  std::string spelled = "d_";
  for (char c : name.str().substr(0, 100))
    spelled += absl::ascii_isalnum(c) ? c : '_';
  return absl::StrFormat("%s_%012x", spelled, StableHash(name.str()) >> 16);
}

std::string CBytes(absl::string_view bytes) {
  // C promises no longer string literal than this.
  constexpr size_t kLongestLiteral = 4095;
  std::string text;
  if (bytes.size() > kLongestLiteral) {
    for (size_t i = 0; i < bytes.size(); ++i)
      absl::StrAppend(&text, static_cast<unsigned char>(bytes[i]),
                      i % 32 == 31 ? ",\n" : ",");
    return "{" + text + "}";
  }
  for (unsigned char c : bytes) {
    // Three octal digits cannot run into the next character, and an escaped
    // question mark starts no trigraph.
    bool is_plain = absl::ascii_isprint(c) && c != '"' && c != '\\' && c != '?';
    text += is_plain ? std::string(1, static_cast<char>(c))
                     : absl::StrFormat("\\%03o", c);
  }
  return "\"" + text + "\"";
}

std::string CScalar(Constant constant) {
  if (constant->kind == ConstantKind::kCode)
    return "(dawn_code)" + CFunctionName(constant->text);
  if (constant->layout != Layout::kFloat)
    return constant->bits == INT64_MIN ? "INT64_MIN"
                                       : absl::StrCat(constant->bits);
  auto value = std::bit_cast<double>(constant->bits);
  return std::isfinite(value)
             ? absl::StrFormat("%a", value)
             : absl::StrCat("dawn_float_from_bits(", constant->bits, ")");
}

std::string CMember(Layout layout, int64_t byte) {
  return layout == Layout::kByte ? absl::StrCat("b[", byte, "]")
                                 : Print(layout).substr(0, 1);
}

std::string CPlace(Layout layout, int64_t offset) {
  return absl::StrCat("w[", offset / kWordBytes, "].",
                      CMember(layout, offset % kWordBytes));
}

}  // namespace dawn
