#include "passes/lib/base/text.h"

#include <algorithm>
#include <cstring>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "re2/re2.h"

namespace dawn {
namespace {

bool Matches(int32_t code_point, re2::LazyRE2& pattern) {
  std::string text;
  AppendCodePoint(code_point, text);
  return RE2::FullMatch(text, *pattern);
}

}  // namespace

bool IsScalarValue(int64_t code_point) {
  return code_point >= 0 && code_point <= 0x10ffff &&
         (code_point < 0xd800 || code_point > 0xdfff);
}

int32_t NextCodePoint(absl::string_view text, size_t& at) {
  auto lead = static_cast<unsigned char>(text[at++]);
  if (lead < 0x80) return lead;
  static constexpr int32_t kSmallest[] = {0, 0x80, 0x800, 0x10000};
  int more =
      (lead >= 0xc0 ? 1 : 0) + (lead >= 0xe0 ? 1 : 0) + (lead >= 0xf0 ? 1 : 0);
  if (more == 0 || lead > 0xf4 || at + more > text.size()) return -1;
  int32_t value = lead & (0x3f >> more);
  for (int i = 0; i < more; ++i) {
    if ((text[at + i] & 0xc0) != 0x80) return -1;
    value = value << 6 | (text[at + i] & 0x3f);
  }
  if (value < kSmallest[more] || !IsScalarValue(value)) return -1;
  at += more;
  return value;
}

void AppendCodePoint(int32_t code_point, std::string& out) {
  static constexpr int kLeads[] = {0, 0xc0, 0xe0, 0xf0};
  int more = (code_point >= 0x80 ? 1 : 0) + (code_point >= 0x800 ? 1 : 0) +
             (code_point >= 0x10000 ? 1 : 0);
  out += static_cast<char>(kLeads[more] | code_point >> (6 * more));
  while (more-- > 0)
    out += static_cast<char>(0x80 | (code_point >> (6 * more) & 0x3f));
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
  static re2::LazyRE2 letter = {"\\pL"};
  return code_point < 0x80 ? code_point > 0 && absl::ascii_isalpha(code_point)
                           : Matches(code_point, letter);
}

bool IsDigit(int32_t code_point) {
  static re2::LazyRE2 digit = {"\\p{Nd}"};
  return code_point < 0x80 ? code_point > 0 && absl::ascii_isdigit(code_point)
                           : Matches(code_point, digit);
}

bool StartsUpper(absl::string_view name) {
  static re2::LazyRE2 upper = {"\\p{Lu}"};
  if (name.empty()) return false;
  size_t at = 0;
  int32_t first = NextCodePoint(name, at);
  return first < 0x80 ? first >= 'A' && first <= 'Z' : Matches(first, upper);
}

int DisplayWidth(int32_t code_point) {
  static re2::LazyRE2 wide = {
      R"([\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\x{3000}-\x{303f}\x{ff01}-\x{ff60}\x{1f300}-\x{1faff}])"};
  static re2::LazyRE2 combining = {"\\p{Mn}"};
  if (code_point < 0x300) return 1;
  if (Matches(code_point, combining)) return 0;
  return Matches(code_point, wide) ? 2 : 1;
}

std::string Counted(size_t count, absl::string_view noun) {
  return absl::StrCat(count, " ", noun, count == 1 ? "" : "s");
}

}  // namespace dawn
