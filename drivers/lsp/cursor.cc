#include "drivers/lsp/cursor.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "passes/lib/base/text.h"
#include "passes/parse/parse.h"

namespace dawn {
namespace {

// One is a name wherever a value, a pattern or a field can stand, and the other
// wherever a type can.
constexpr const char* kStandIns[] = {"cursor__", "Cursor__"};
// What an `if`, an arm or a binding may still lack.
constexpr const char* kEndings[] = {"", " {}", " -> ()", " = ()", ": ()"};

bool IsNameCharacter(absl::string_view text, size_t at) {
  int32_t code_point = NextCodePoint(text, at);
  return code_point == '_' || IsLetter(code_point) || IsDigit(code_point);
}

Span WordAround(absl::string_view text, size_t offset) {
  size_t begin = offset;
  while (begin > 0) {
    size_t before = begin - 1;
    while (before > 0 && (text[before] & 0xc0) == 0x80) --before;
    if (!IsNameCharacter(text, before)) break;
    begin = before;
  }
  size_t end = offset;
  while (end < text.size() && IsNameCharacter(text, end))
    NextCodePoint(text, end);
  return {static_cast<int>(begin), static_cast<int>(end)};
}

bool FindPath(const SyntaxNode& node, absl::string_view stand_in,
              std::vector<const SyntaxNode*>& path) {
  if (node.Is(SyntaxKind::kError)) return false;
  path.push_back(&node);
  // Of `P { x }`, the value tells more than the field.
  for (auto child = node.children.rbegin(); child != node.children.rend();
       ++child) {
    if (FindPath(**child, stand_in, path)) return true;
  }
  if (absl::EndsWith(node.text.str(), stand_in)) return true;
  path.pop_back();
  return false;
}

// Where the first line after `offset` that starts a declaration is.
size_t NextDeclaration(absl::string_view text, size_t offset) {
  for (size_t at = text.find('\n', offset); at != absl::string_view::npos;
       at = text.find('\n', at + 1)) {
    if (at + 1 < text.size() && absl::ascii_islower(text[at + 1])) return at;
  }
  return text.size();
}

// The texts that could follow the stand-in, the most faithful first.
std::vector<std::string> Continuations(const std::string& text,
                                       const Cursor& cursor) {
  std::vector<std::string> all = {text.substr(cursor.word.end)};
  size_t line_start = text.rfind('\n', std::max(cursor.word.begin - 1, 0)) + 1;
  for (bool closes_all : {false, true}) {
    size_t rest = closes_all
                      ? NextDeclaration(text, cursor.word.end)
                      : std::min(text.find('\n', cursor.word.end), text.size());
    // The ending goes outside the calls, and inside the blocks.
    std::string calls;
    std::string blocks;
    for (auto index = cursor.open.rbegin(); index != cursor.open.rend();
         ++index) {
      const Token& opener = cursor.tokens[*index];
      if (!closes_all && opener.span.begin < line_start) break;
      (opener.Is("{") || !blocks.empty() ? blocks : calls) +=
          opener.kind == TokenKind::kCodeOpen ? "}\"" : opener.closer();
    }
    for (const char* ending : kEndings)
      all.push_back(absl::StrCat(calls, ending, blocks, text.substr(rest)));
  }
  return all;
}

}  // namespace

const Token& Cursor::Before(size_t distance) const {
  static const auto* const kNone = new Token;
  return distance <= tokens.size() ? tokens[tokens.size() - distance] : *kNone;
}

Cursor ReadCursor(const Source& source, int offset) {
  Cursor cursor{WordAround(source.text, offset)};
  auto is_stand_in = [&](const Token& token) {
    return token.kind == TokenKind::kName &&
           token.span.begin == cursor.word.begin;
  };
  std::string head = source.text.substr(0, cursor.word.begin) + kStandIns[0];
  // A string that is not closed has no tokens inside it.
  for (const std::string& tail : {source.text.substr(cursor.word.end),
                                  std::string("}\""), std::string("\"")}) {
    const std::string& text = *cursor.text = head + tail;
    Reporter unheard(source.path, text);
    cursor.tokens = Lex(text, source.edition, unheard);
    auto word = std::ranges::find_if(cursor.tokens, is_stand_in);
    cursor.is_in_text = word == cursor.tokens.end();
    cursor.tokens.erase(word, cursor.tokens.end());
    if (!cursor.is_in_text) break;
  }
  for (size_t i = 0; i < cursor.tokens.size(); ++i) {
    const Token& token = cursor.tokens[i];
    bool is_at_margin =
        token.span.begin > 0 && source.text[token.span.begin - 1] == '\n';
    if (is_at_margin && token.kind == TokenKind::kKeyword) cursor.open.clear();
    if (token.opens() || token.kind == TokenKind::kCodeOpen)
      cursor.open.push_back(i);
    if ((token.closes() || token.kind == TokenKind::kCodeClose) &&
        !cursor.open.empty())
      cursor.open.pop_back();
  }
  return cursor;
}

Mended MendAndCheck(const Unit& unit, const Cursor& cursor) {
  Source source = unit.module.source();
  std::string head = source.text.substr(0, cursor.word.begin);
  for (const std::string& rest :
       Continuations(unit.module.source().text, cursor)) {
    for (const char* stand_in : kStandIns) {
      source.text = absl::StrCat(head, stand_in, rest);
      std::vector<Diagnostic> unheard;
      SyntaxModule syntax = Parse(source, unheard);
      Mended mended;
      if (!FindPath(*syntax.root, stand_in, mended.path)) continue;
      mended.path.erase(mended.path.begin());
      mended.module = unit.analysis.Probe(unit.module, std::move(syntax),
                                          cursor.word.begin);
      return mended;
    }
  }
  return {};
}

}  // namespace dawn
