#include "drivers/lsp/protocol.h"

#include <algorithm>
#include <climits>

namespace dawn {

const Json& Member(const Json& object, const char* key) {
  static const auto* const kNull = new Json;
  auto found = object.find(key);
  return found == object.end() ? *kNull : *found;
}

absl::StatusOr<std::string> TextIn(const Json& object, const char* key) {
  const Json& value = Member(object, key);
  if (value.is_string()) return value.get<std::string>();
  return absl::InvalidArgumentError(
      absl::StrCat("`", key, "` must be a string"));
}

absl::StatusOr<Position> PositionIn(const Json& object, const char* key) {
  const Json& line = Member(Member(object, key), "line");
  const Json& character = Member(Member(object, key), "character");
  if (!line.is_number() || !character.is_number() || line.get<double>() < 0 ||
      character.get<double>() < 0)
    return absl::InvalidArgumentError(absl::StrCat(
        "`", key, "` must have a `line` and a `character`, from 0 up"));
  auto bounded = [](const Json& number) {
    return static_cast<int>(
        std::min<double>(number.get<double>(), INT_MAX - 1));
  };
  return Position{bounded(line), bounded(character)};
}

absl::StatusOr<std::string> UriIn(const Json& params) {
  return TextIn(Member(params, "textDocument"), "uri");
}

Json RangeJson(const LineMap& lines, Span span) {
  auto at = [&](int offset) -> Json {
    Position position = lines.PositionOf(offset);
    return {{"line", position.line}, {"character", position.character}};
  };
  return {{"start", at(span.begin)}, {"end", at(span.end)}};
}

Json DiagnosticJson(const LineMap& lines, const Diagnostic& diagnostic) {
  constexpr int kError = 1;
  return {{"range", RangeJson(lines, lines.SpanOf(diagnostic.location))},
          {"severity", kError},
          {"code", diagnostic.code},
          {"source", "dawn"},
          {"message", diagnostic.hint.empty()
                          ? diagnostic.message
                          : diagnostic.message + "\nhint: " + diagnostic.hint}};
}

}  // namespace dawn
