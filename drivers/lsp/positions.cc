#include "drivers/lsp/positions.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "drivers/lsp/buffer_text.h"

namespace dawn {

LineMap::LineMap(absl::string_view text) : text_(text) {
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n' ||
        (text[at] == '\r' && text.substr(at + 1, 1) != "\n"))
      starts_.push_back(static_cast<int>(at) + 1);
  }
}

int LineMap::Advance(int offset, int count, bool in_units) const {
  size_t at = offset;
  while (count > 0 && at < text_.size() && text_[at] != '\n' &&
         text_[at] != '\r') {
    int units = NextUnits(text_, at);
    count -= in_units ? units : 1;
  }
  return static_cast<int>(at);
}

int LineMap::OffsetOf(Position position) const {
  return position.line >= starts_.size()
             ? static_cast<int>(text_.size())
             : Advance(starts_[position.line], position.character, true);
}

Position LineMap::PositionOf(int offset) const {
  Position position{static_cast<int>(std::ranges::upper_bound(starts_, offset) -
                                     starts_.begin()) -
                    1};
  for (size_t at = starts_[position.line];
       at < std::min<size_t>(offset, text_.size());)
    position.character += NextUnits(text_, at);
  return position;
}

Span LineMap::SpanOf(const Location& location) const {
  int begin = Advance(OffsetOf({std::max(location.line - 1, 0)}),
                      location.column - 1, false);
  return {begin, Advance(begin, location.length, false)};
}

std::optional<std::string> PathOfUri(absl::string_view uri) {
  if (!absl::ConsumePrefix(&uri, "file:")) return std::nullopt;
  if (absl::ConsumePrefix(&uri, "//")) absl::ConsumePrefix(&uri, "localhost");
  std::string path;
  for (size_t at = 0; at < uri.size(); ++at) {
    bool is_escape = uri[at] == '%' && at + 2 < uri.size() &&
                     absl::ascii_isxdigit(uri[at + 1]) &&
                     absl::ascii_isxdigit(uri[at + 2]);
    path +=
        is_escape ? absl::HexStringToBytes(uri.substr(at + 1, 2))[0] : uri[at];
    if (is_escape) at += 2;
  }
  if (!absl::StartsWith(path, "/") || absl::StrContains(path, '\0'))
    return std::nullopt;
  return path;
}

std::string UriOfPath(absl::string_view path) {
  std::string uri = "file://";
  for (unsigned char c : path) {
    if (absl::ascii_isalnum(c) ||
        absl::StrContains("/-._~", static_cast<char>(c))) {
      uri += static_cast<char>(c);
    } else {
      absl::StrAppendFormat(&uri, "%%%02X", c);
    }
  }
  return uri;
}

}  // namespace dawn
