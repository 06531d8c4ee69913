#include "drivers/analysis/doc_links.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "passes/lib/lexer/lexer.h"
#include "re2/re2.h"

namespace dawn {
namespace {

// Takes the lines of a doc one at a time. Each is a part of `whole`.
class LinkFinder {
 public:
  explicit LinkFinder(absl::string_view whole) : whole_(whole) {}

  void Read(absl::string_view line) {
    static const auto* const kLink = new RE2(R"(\[`([^`\s]+)`\])");
    if (absl::StartsWith(absl::StripLeadingAsciiWhitespace(line), "```"))
      is_fenced_ = !is_fenced_;
    re2::StringPiece rest(line.data(), line.size());
    for (re2::StringPiece name;
         !is_fenced_ && RE2::FindAndConsume(&rest, *kLink, &name);) {
      if (rest.starts_with("(") || rest.starts_with("[")) continue;
      auto begin = static_cast<int>(name.data() - whole_.data());
      names_.push_back({begin, begin + static_cast<int>(name.size())});
    }
  }
  void EndDoc() { is_fenced_ = false; }

  const std::vector<Span>& names() const { return names_; }

 private:
  absl::string_view whole_;
  bool is_fenced_ = false;
  std::vector<Span> names_;
};

// Whether `offset` is in no string.
bool IsBetweenTokens(const std::vector<Token>& tokens, int offset) {
  auto next = std::ranges::upper_bound(
      tokens, offset, {}, [](const Token& token) { return token.span.begin; });
  if (next == tokens.begin()) return true;
  const Token& last = *std::prev(next);
  return last.kind != TokenKind::kStringOpen && last.kind != TokenKind::kText &&
         last.kind != TokenKind::kCodeClose &&
         (last.kind == TokenKind::kNewline || last.span.end <= offset);
}

}  // namespace

std::vector<Span> LinkedNames(absl::string_view doc) {
  LinkFinder finder(doc);
  for (absl::string_view line : absl::StrSplit(doc, '\n')) finder.Read(line);
  return finder.names();
}

std::vector<Span> LinkedNames(const Source& source) {
  if (!absl::StrContains(source.text, "[`")) return {};
  Reporter unheard(source.path, source.text);
  std::vector<Token> tokens = Lex(source.text, source.edition, unheard);
  LinkFinder finder(source.text);
  for (absl::string_view line : absl::StrSplit(source.text, '\n')) {
    line = absl::StripLeadingAsciiWhitespace(line);
    auto offset = static_cast<int>(line.data() - source.text.data());
    if (absl::ConsumePrefix(&line, "##") && IsBetweenTokens(tokens, offset)) {
      finder.Read(line);
    } else {
      finder.EndDoc();
    }
  }
  return finder.names();
}

}  // namespace dawn
