#include "passes/parse/parser.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "passes/lib/diagnostics/hints.h"
#include "passes/parse/brackets.h"
#include "passes/parse/habits.h"
#include "passes/parse/parse.h"

namespace dawn {
namespace {

bool IsDeclarationKeyword(const Token& token) {
  static constexpr Spelling kHeads[] = {
      "fn", "pub", "type", "alias", "const", "use", "trait", "impl", "effect"};
  return std::any_of(std::begin(kHeads), std::end(kHeads),
                     [&](Spelling head) { return token.Is(head); });
}

std::string Describe(const Token& token) {
  switch (token.kind) {
    case TokenKind::kEnd:
      return "the end of the file";
    case TokenKind::kNewline:
      return "the end of the line";
    case TokenKind::kStringOpen:
      return "a string";
    case TokenKind::kKeyword:
      return "the keyword " + Quoted(token.text);
    default:
      return Quoted(token.text);
  }
}

}  // namespace

SyntaxModule Parse(Source source, std::vector<Diagnostic>& diagnostics) {
  SyntaxModule module;
  module.source = std::move(source);
  Reporter reporter(module.source.path, module.source.text);
  module.root = Parser(module, reporter).ParseModule();
  diagnostics = reporter.diagnostics();
  return module;
}

Parser::Parser(SyntaxModule& module, Reporter& reporter)
    : module_(module),
      reporter_(reporter),
      tokens_(Lex(module.source.text, module.source.edition, reporter)),
      closers_(tokens_.size(), tokens_.size() - 1) {
  std::vector<size_t> open;
  for (size_t i = 0; i < tokens_.size(); ++i) {
    if (tokens_[i].kind != TokenKind::kPunctuation) continue;
    if (tokens_[i].opens()) open.push_back(i);
    if (tokens_[i].closes() && !open.empty()) {
      closers_[open.back()] = i;
      open.pop_back();
    }
  }
  has_unclosed_bracket_ = !open.empty();
  if (has_unclosed_bracket_)
    unclosed_ = FindUnclosed(tokens_, module.source.text);
}

bool Parser::AcceptWord(absl::string_view word) {
  if (!Peek().IsWord(word)) return false;
  Next();
  return true;
}

size_t Parser::CloserOf(size_t ahead) const {
  return closers_[std::min(next_ + ahead, tokens_.size() - 1)];
}

void Parser::Complain(Code code, Span span, absl::string_view message,
                      absl::string_view hint) {
  if (!failed_) reporter_.Error(code, span, message).hint = std::string(hint);
}

SyntaxNode* Parser::Fail(Code code, Span span, absl::string_view message,
                         absl::string_view hint) {
  if (!failed_ && !At(TokenKind::kInvalid) && next_ != last_error_)
    Complain(code, span, message, hint);
  last_error_ = next_;
  failed_ = true;
  return Make(Kind::kError, span.begin);
}

std::string Parser::StillOpen(Spelling bracket, int begin) const {
  return absl::StrCat("the ", Quoted(bracket.text()), " on line ",
                      reporter_.LineOf(begin), " is still open");
}

const Token* Parser::UnclosedHere(absl::string_view expected) const {
  auto after = unclosed_.lower_bound(next_);
  if (failed_ || after == unclosed_.begin()) return nullptr;
  const Token& opener = tokens_[*std::prev(after)];
  bool ends_here = At(TokenKind::kEnd) || At(TokenKind::kNewline) ||
                   Peek().closes() || ColumnOf(Peek()) >= 0;
  // Inside a block, most mistakes have nothing to do with its brace.
  bool is_missed = absl::StrContains(expected, Quoted(opener.closer()));
  return ends_here && (is_missed || !opener.Is("{")) ? &opener : nullptr;
}

SyntaxNode* Parser::FailExpected(absl::string_view what,
                                 absl::string_view hint) {
  if (const Token* opener = UnclosedHere(what)) {
    Span span = opener->span;
    unclosed_.erase(opener - tokens_.data());
    return Fail(
        Code::kUnexpectedToken, span,
        absl::StrCat("this ", Quoted(opener->text), " is never closed"),
        absl::StrCat("add ", Quoted(opener->closer()), " by the end of line ",
                     reporter_.LineOf(tokens_[next_ - 1].span.begin)));
  }
  Span span = Peek().span;
  std::string found = Describe(Peek());
  if (!failed_ && next_ > 0 &&
      (At(TokenKind::kEnd) || At(TokenKind::kNewline) ||
       StartsDeclaration(next_))) {
    // What is missing belongs at the end of the line before.
    const Token& last = tokens_[next_ - (next_ > 1 && tokens_[next_ - 1].kind ==
                                                          TokenKind::kNewline
                                             ? 2
                                             : 1)];
    span = {last.span.end, last.span.end};
    if (!At(TokenKind::kEnd)) found = "the end of the line";
  }
  std::string habit =
      failed_ ? "" : HintForHabit(tokens_, next_, module_.source.text, what);
  return Fail(Code::kUnexpectedToken, span,
              absl::StrCat("expected ", what, ", but found ", found),
              habit.empty() ? hint : habit);
}

int Parser::ColumnOf(const Token& token) const {
  const std::string& text = module_.source.text;
  int column = 0;
  for (int at = token.span.begin; at > 0 && text[at - 1] != '\n';
       --at, ++column) {
    if (text[at - 1] != ' ' && text[at - 1] != '\t') return -1;
  }
  return column;
}

bool Parser::StartsDeclaration(size_t index) const {
  const Token& token = tokens_[index];
  int begin = token.span.begin;
  if (token.kind == TokenKind::kEnd ||
      (begin > 0 && module_.source.text[begin - 1] != '\n'))
    return false;
  const Token& after = tokens_[index + 1];
  return IsDeclarationKeyword(token) ||
         (token.IsWord("test") && after.kind == TokenKind::kStringOpen) ||
         (token.IsWord("opaque") && after.Is("type")) ||
         (token.IsWord("ctl") && after.Is("effect"));
}

// Brackets may be what is wrong, so indentation has a say in where an item
// ends.
void Parser::SkipItem(size_t start) {
  int column = ColumnOf(tokens_[start]);
  size_t error = next_;
  int depth = 0;
  for (next_ = start; !At(TokenKind::kEnd); ++next_) {
    if (next_ > start && next_ >= error && StartsDeclaration(next_)) return;
    int here = next_ > start && next_ >= error ? ColumnOf(Peek()) : -1;
    bool starts_line = here >= 0 && !At(TokenKind::kNewline);
    bool continues = (Peek().closes() && depth > 0) || At("else") || At("|");
    if (starts_line && column != 0 &&
        (here < column || (here == column && !continues)))
      return;
    if (Peek().opens()) ++depth;
    if (Peek().closes() && depth > 0) {
      --depth;
    } else if (At("}") && column != 0 && next_ >= error) {
      return;
    }
    if (column < 0 && depth == 0 && next_ >= error && At(TokenKind::kNewline))
      return;
  }
}

SyntaxNode* Parser::Recovering(absl::FunctionRef<Node*()> rule) {
  size_t start = next_;
  Node* node = rule();
  if (!failed_) return node;
  failed_ = false;
  SkipItem(start);
  unclosed_.erase(unclosed_.lower_bound(start), unclosed_.lower_bound(next_));
  // Whatever was cut short by the end of the item needs no second error.
  if (At(TokenKind::kEnd) || StartsDeclaration(next_)) last_error_ = next_;
  Nodes names;
  bool is_binding = tokens_[start].Is("let") || tokens_[start].Is("var");
  // Another language's word for a declaration, as in `def f` or `struct P`.
  bool is_foreign =
      tokens_[start].kind == TokenKind::kName &&
      IsAmong(tokens_[start].text,
              "def function func fun struct class enum import from export val");
  bool declares =
      is_binding || is_foreign || IsDeclarationKeyword(tokens_[start]) ||
      tokens_[start].IsWord("with") || tokens_[start].IsWord("opaque") ||
      tokens_[start].IsWord("ctl");
  bool is_function = tokens_[start].Is("fn") ||
                     (tokens_[start].Is("pub") && tokens_[start + 1].Is("fn"));
  for (size_t i = start; declares && i < next_; ++i) {
    const Token& token = tokens_[i];
    if (is_binding && token.Is("=")) break;
    if (token.kind != TokenKind::kName && token.kind != TokenKind::kUpperName)
      continue;
    names.push_back(
        module_.arena.New(Node{Kind::kName, token.span, Symbol(token.text)}));
    declares = !is_function;
  }
  return Make(Kind::kError, tokens_[start].span.begin, names);
}

bool Parser::FailTooDeep() {
  Fail(Code::kTooComplex, Peek().span,
       absl::StrCat("this is nested or chained more than ", kMaxDepth, " deep"),
       "name its parts with `let`");
  return false;
}

SyntaxNode* Parser::ParseName(TokenKind kind, absl::string_view what) {
  if (At(kind)) {
    const Token& token = Next();
    return Make(Kind::kName, token.span.begin, {}, Symbol(token.text));
  }
  if (At(TokenKind::kName))
    return FailExpected(what, "it must start with an upper-case letter");
  if (At(TokenKind::kUpperName))
    return FailExpected(what, "it must start with a lower-case letter or `_`");
  return FailExpected(
      what, At(TokenKind::kKeyword) ? "a keyword cannot be a name" : "");
}

SyntaxNode* Parser::ParseQualifiedName(absl::string_view what) {
  int begin = Here();
  absl::string_view module;
  if (At(TokenKind::kName) && Peek(1).Is(".")) {
    module = Next().text;
    Next();
  }
  Symbol name = ParseName(TokenKind::kUpperName, what)->text;
  return Make(Kind::kName, begin, {},
              module.empty() ? name : Qualify(Symbol(module), name.str()));
}

Parser::Nodes Parser::ParseList(Spelling open, Spelling close,
                                absl::FunctionRef<Node*()> item) {
  int begin = Here();
  Expect(open);
  Nodes items;
  while (!At(close) && !failed_) {
    items.push_back(ParseEnclosed(item));
    // Between braces, as in a list literal, a line end separates too.
    bool ended_line = close == Spelling("}") && At(TokenKind::kNewline);
    if (!AcceptAcrossLines(",") && !ended_line) break;
    SkipNewlines();
  }
  if (!AcceptAcrossLines(close))
    FailExpected(absl::StrCat("`,` or ", Quoted(close.text())),
                 StillOpen(open, begin));
  return items;
}

Parser::Nodes Parser::ParseLines(absl::FunctionRef<Node*()> item,
                                 bool allow_commas) {
  Nodes items;
  for (SkipNewlines(); !At("}") && !At(TokenKind::kEnd); SkipNewlines()) {
    // A declaration at the margin means that the closing brace is missing.
    if (StartsDeclaration(next_) &&
        (has_unclosed_bracket_ || last_error_ == next_))
      break;
    items.push_back(Recovering([&] {
      Node* node = ParseEnclosed(item);
      bool is_separated = At(TokenKind::kNewline) || At("}") ||
                          At(TokenKind::kEnd) || (allow_commas && Accept(","));
      if (!is_separated)
        FailExpected(allow_commas ? "`,` or the end of the line"
                                  : "the end of the line");
      return node;
    }));
  }
  return items;
}

}  // namespace dawn
