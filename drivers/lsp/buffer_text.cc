#include "drivers/lsp/buffer_text.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "passes/lib/base/text.h"

namespace dawn {
namespace {

constexpr int32_t kFirstHigh = 0xd800;
constexpr int32_t kFirstLow = 0xdc00;
constexpr int32_t kFirstPaired = 0x10000;
constexpr size_t kSurrogateSize = 3;

// 0 when there is none.
int32_t SurrogateAt(absl::string_view text, size_t at) {
  if (at + kSurrogateSize > text.size() || text[at] != '\xed' ||
      (text[at + 1] & 0xe0) != 0xa0 || (text[at + 2] & 0xc0) != 0x80)
    return 0;
  return 0xd000 | (text[at + 1] & 0x3f) << 6 | (text[at + 2] & 0x3f);
}

// Like `NextCodePoint`, but a surrogate is one bad character.
int32_t NextCharacter(absl::string_view text, size_t& at) {
  if (SurrogateAt(text, at) == 0) return NextCodePoint(text, at);
  at += kSurrogateSize;
  return -1;
}

// The same JSON, in which each byte of each string is a code point of its own.
std::string Widened(absl::string_view json) {
  constexpr size_t kEscapeSize = 6;
  std::string out;
  bool is_in_string = false;
  for (size_t at = 0; at < json.size(); ++at) {
    std::string bytes(1, json[at]);
    int32_t unit = 0;
    if (json.substr(at, 2) == "\\u" && at + kEscapeSize <= json.size() &&
        absl::SimpleHexAtoi(json.substr(at + 2, 4), &unit) && unit >= 0) {
      bytes.clear();
      AppendCodePoint(unit, bytes);
      at += kEscapeSize - 1;
    } else if (json[at] == '\\') {
      absl::StrAppend(&out, json.substr(at++, 2));
      continue;
    } else if (!is_in_string || absl::ascii_isprint(json[at])) {
      is_in_string = is_in_string != (json[at] == '"');
      out += json[at];
      continue;
    }
    for (unsigned char byte : bytes)
      absl::StrAppendFormat(&out, "\\u%04x", byte);
  }
  return out;
}

std::string Narrowed(absl::string_view widened) {
  std::string bytes;
  for (size_t at = 0; at < widened.size();)
    bytes += static_cast<char>(NextCodePoint(widened, at));
  return JoinPairs(bytes);
}

}  // namespace

int NextUnits(absl::string_view text, size_t& at) {
  return NextCharacter(text, at) >= kFirstPaired ? 2 : 1;
}

std::string SplitPairs(absl::string_view text) {
  std::string out;
  out.reserve(text.size());
  for (size_t at = 0; at < text.size();) {
    size_t next = at;
    int32_t excess = (text[at] & 0xf0) == 0xf0
                         ? NextCodePoint(text, next) - kFirstPaired
                         : -1;
    if (excess < 0) {
      out += text[at++];
      continue;
    }
    AppendCodePoint(kFirstHigh + (excess >> 10), out);
    AppendCodePoint(kFirstLow + (excess & 0x3ff), out);
    at = next;
  }
  return out;
}

std::string JoinPairs(absl::string_view text) {
  std::string out;
  out.reserve(text.size());
  for (size_t at = 0; at < text.size();) {
    int32_t high = SurrogateAt(text, at);
    int32_t low = high == 0 ? 0 : SurrogateAt(text, at + kSurrogateSize);
    if (high >= kFirstLow || low < kFirstLow) {
      out += text[at++];
      continue;
    }
    AppendCodePoint(
        kFirstPaired + ((high - kFirstHigh) << 10) + low - kFirstLow, out);
    at += 2 * kSurrogateSize;
  }
  return out;
}

bool HasByteOrderMark(absl::string_view text) {
  return absl::StartsWith(text, "\xef\xbb\xbf");
}

std::string TextToAnalyse(absl::string_view text) {
  constexpr int32_t kReplacement = 0xfffd;
  std::string out;
  out.reserve(text.size());
  for (size_t at = 0; at < text.size();) {
    if (absl::ascii_isascii(text[at])) {
      out += text[at++];
      continue;
    }
    int32_t code_point = NextCharacter(text, at);
    AppendCodePoint(code_point < 0 ? kReplacement : code_point, out);
  }
  if (HasByteOrderMark(out)) out.replace(0, 3, " ");
  return absl::StrReplaceAll(out, {{"\r\n", "\n"}, {"\r", "\n"}});
}

std::string WithLineEndsOf(absl::string_view text, absl::string_view added) {
  // An LF that is put after a lone CR would make one line end of the two.
  if (!absl::StrContains(text, '\r')) return std::string(added);
  return absl::StrReplaceAll(
      added, {{"\n", absl::StrContains(text, '\n') ? "\r\n" : "\r"}});
}

std::optional<Json> ParseWithBadText(absl::string_view json) {
  std::string widened = Widened(json);
  Json value = Json::parse(
      widened,
      [](int, Json::parse_event_t event, Json& parsed) {
        if (event == Json::parse_event_t::value && parsed.is_string())
          parsed = Narrowed(parsed.get_ref<const std::string&>());
        return true;
      },
      false);
  if (value.is_discarded() || absl::StrContains(widened, '\0'))
    return std::nullopt;
  return value;
}

}  // namespace dawn
