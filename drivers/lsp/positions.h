// Places as the protocol counts them: URIs, lines, and UTF-16 code units.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ir-schema/syntax/syntax.h"

namespace dawn {

struct Position {
  int line = 0;
  int character = 0;
};

// The text must outlive it.
class LineMap {
 public:
  explicit LineMap(absl::string_view text);

  // A position past the end of its line, or of the text, stands for that end.
  int OffsetOf(Position position) const;
  Position PositionOf(int offset) const;
  Span SpanOf(const Location& location) const;

 private:
  // Moves that far along a line, in code points or in UTF-16 units.
  int Advance(int offset, int count, bool in_units) const;

  absl::string_view text_;
  std::vector<int> starts_{0};
};

// Nothing unless it is a local `file:` URI.
std::optional<std::string> PathOfUri(absl::string_view uri);
std::string UriOfPath(absl::string_view path);

}  // namespace dawn
