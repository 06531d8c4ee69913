#include "passes/lib/base/text.h"

#include <utf8proc.h>

#include <cstdint>
#include <cstring>

#include "absl/strings/str_cat.h"

namespace dawn {

bool IsScalarValue(int64_t code_point) {
  return code_point >= 0 && code_point <= INT32_MAX &&
         utf8proc_codepoint_valid(static_cast<int32_t>(code_point));
}

int32_t NextCodePoint(absl::string_view text, size_t& at) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data()) + at;
  // Nearly all source is ASCII, for which a call is too slow.
  int32_t code_point = *bytes;
  utf8proc_ssize_t size = 1;
  if (code_point >= 0x80) {
    size = utf8proc_iterate(
        bytes, static_cast<utf8proc_ssize_t>(text.size() - at), &code_point);
  }
  at += size > 0 ? size : 1;
  return size > 0 ? code_point : -1;
}

void AppendCodePoint(int32_t code_point, std::string& out) {
  uint8_t bytes[4];
  out.append(reinterpret_cast<const char*>(bytes),
             utf8proc_encode_char(code_point, bytes));
}

int CountCodePoints(absl::string_view text) {
  size_t count = text.size();
  // Eight bytes at a time, as each error on a long line counts up to its place.
  for (uint64_t word = 0; text.size() >= sizeof word;
       text.remove_prefix(sizeof word)) {
    constexpr uint64_t kLowBits = 0x0101010101010101;
    std::memcpy(&word, text.data(), sizeof word);
    count -= (word >> 7 & ~word >> 6 & kLowBits) * kLowBits >> 56;
  }
  for (char byte : text) count -= (byte & 0xc0) == 0x80 ? 1 : 0;
  return static_cast<int>(count);
}

bool IsLetter(int32_t code_point) {
  switch (utf8proc_category(code_point)) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LT:
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO:
      return true;
    default:
      return false;
  }
}

bool IsDigit(int32_t code_point) {
  return utf8proc_category(code_point) == UTF8PROC_CATEGORY_ND;
}

bool IsSpace(int32_t code_point) {
  return utf8proc_category(code_point) == UTF8PROC_CATEGORY_ZS;
}

bool StartsUpper(absl::string_view name) {
  size_t at = 0;
  return !name.empty() &&
         utf8proc_category(NextCodePoint(name, at)) == UTF8PROC_CATEGORY_LU;
}

int DisplayWidth(int32_t code_point) { return utf8proc_charwidth(code_point); }

std::string Counted(size_t count, absl::string_view noun) {
  return absl::StrCat(count, " ", noun, count == 1 ? "" : "s");
}

}  // namespace dawn
