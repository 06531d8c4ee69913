#include "drivers/lsp/protocol.h"

#include <algorithm>
#include <climits>
#include <filesystem>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "drivers/base/toolchain.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "re2/re2.h"

namespace dawn {
namespace {

// The protocol's numbers, for two severities and a tag.
constexpr int kError = 1;
constexpr int kHint = 4;
constexpr int kUnnecessary = 1;

}  // namespace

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

Json Markdown(const std::string& text) {
  static const LazyRE2 kLink = {R"(\[(`[^`]+`)\]([^(\[]|$))"};
  std::vector<std::string> lines = absl::StrSplit(text, '\n');
  bool is_code = false;
  for (std::string& line : lines) {
    if (line.starts_with("```")) is_code = !is_code;
    if (!is_code) RE2::GlobalReplace(&line, *kLink, R"(\1\2)");
  }
  return {{"kind", "markdown"}, {"value", absl::StrJoin(lines, "\n")}};
}

Json PositionJson(const LineMap& lines, int offset) {
  Position position = lines.PositionOf(offset);
  return {{"line", position.line}, {"character", position.character}};
}

Json RangeJson(const LineMap& lines, Span span) {
  return {{"start", PositionJson(lines, span.begin)},
          {"end", PositionJson(lines, span.end)}};
}

Json DiagnosticJson(const LineMap& lines, const Diagnostic& diagnostic) {
  Json json = {
      {"range", RangeJson(lines, lines.SpanOf(diagnostic.location))},
      {"severity", kError},
      {"code", diagnostic.code},
      {"source", "dawn"},
      {"message", diagnostic.hint.empty()
                      ? diagnostic.message
                      : diagnostic.message + "\nhint: " + diagnostic.hint}};
  std::string page =
      SharedPath(absl::StrCat("errors/", diagnostic.code, ".md"));
  if (std::error_code error; std::filesystem::exists(page, error))
    json["codeDescription"]["href"] = UriOfPath(page);
  if (diagnostic.code == MakeDiagnostic(Code::kUnusedImport, {}, "").code)
    json["tags"].push_back(kUnnecessary);
  return json;
}

Json FadedJson(const LineMap& lines, Span span, const std::string& message) {
  return {{"range", RangeJson(lines, span)},
          {"severity", kHint},
          {"tags", Json::array({kUnnecessary})},
          {"source", "dawn"},
          {"message", message}};
}

}  // namespace dawn
