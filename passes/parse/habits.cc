#include "passes/parse/habits.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "passes/lib/diagnostics/hints.h"

namespace dawn {
namespace {

// Hints repeat no more than a line, so nothing looks further than this.
constexpr int kReach = 200;

std::string Write(absl::string_view code) { return "write " + Quoted(code); }

// The tokens around one, which is number 0.
class Window {
 public:
  Window(std::span<const Token> tokens, size_t at, absl::string_view text)
      : tokens_(tokens), at_(static_cast<int>(at)), text_(text) {}

  // Outside the file, its end.
  const Token& operator[](int offset) const {
    int index = at_ + offset;
    return index < 0 || index >= tokens_.size() ? tokens_.back()
                                                : tokens_[index];
  }
  bool IsWord(int offset, absl::string_view words) const {
    return IsName(offset) && IsAmong((*this)[offset].text, words);
  }
  bool IsName(int offset) const { return Is(offset, TokenKind::kName); }
  bool IsUpper(int offset) const { return Is(offset, TokenKind::kUpperName); }
  bool Is(int offset, TokenKind kind) const {
    return (*this)[offset].kind == kind;
  }
  bool EndsLine(int offset) const {
    return Is(offset, TokenKind::kNewline) || Is(offset, TokenKind::kEnd);
  }

  // From `first` up to, and without, `end`.
  std::string Text(int first, int end) const {
    int begin = (*this)[first].span.begin;
    int stop = (*this)[end - 1].span.end;
    return first < end && begin < stop
               ? Abridged(text_.substr(begin, stop - begin))
               : "...";
  }

  // The first token from `first` on that is outside any bracket opened since,
  // and that `stops`, closes a bracket or ends the line.
  int Find(int first, const auto& stops) const {
    int depth = 0;
    int at = first;
    for (; at < kReach && !Is(at, TokenKind::kEnd); ++at) {
      const Token& token = (*this)[at];
      if (depth == 0 && (stops(token) || Closes(token) || EndsLine(at))) break;
      if (Opens(token)) ++depth;
      if (Closes(token)) --depth;
    }
    return at;
  }
  int EndOfExpression(int first) const {
    return Find(first, [](const Token& token) { return token.Is(","); });
  }
  // Of an operand of a comparison, perhaps in the head of an `if`.
  int EndOfOperand(int first) const {
    return Find(first, [](const Token& token) {
      return Precedence(token) > 0 || token.Is(",") || token.Is("{") ||
             token.Is("->");
    });
  }
  // The start of the names, calls and brackets that come before `end`.
  int StartOfOperand(int end) const {
    int depth = 0;
    int at = end - 1;
    for (; at > -kReach && !Is(at, TokenKind::kEnd); --at) {
      const Token& token = (*this)[at];
      bool separates = token.kind == TokenKind::kKeyword || EndsLine(at) ||
                       ContinuesLine(token) || Opens(token);
      if (depth == 0 && separates && !token.Is(".")) break;
      if (Closes(token)) ++depth;
      if (Opens(token)) --depth;
    }
    return at + 1;
  }
  std::string OperandBefore(int end) const {
    return Text(StartOfOperand(end), end);
  }
  std::string OperandFrom(int first) const {
    return Text(first, EndOfOperand(first));
  }
  std::string ExpressionFrom(int first) const {
    return Text(first, EndOfExpression(first));
  }
  // The token that closes the bracket at `opener`.
  int CloserOf(int opener) const {
    int at = opener;
    do {
      at = Find(at + 1, [](const Token&) { return false; });
    } while (Is(at, TokenKind::kNewline) && at < kReach);
    return at;
  }

 private:
  static bool Opens(const Token& token) {
    return token.opens() || token.kind == TokenKind::kStringOpen;
  }
  static bool Closes(const Token& token) {
    return token.closes() || token.kind == TokenKind::kStringClose;
  }

  std::span<const Token> tokens_;
  int at_;
  absl::string_view text_;
};

std::string Lambda(const Window& at, int first, int end,
                   absl::string_view body) {
  std::string parameters = first < end ? at.Text(first, end) : "";
  return "a lambda is written with `=>`: " +
         Write(absl::StrCat(
             end == first + 1 ? parameters : "(" + parameters + ")", " => ",
             body));
}

std::string ForDeclaration(const Window& at) {
  absl::string_view name = at[1].text;
  if (at.IsWord(0, "def function func fun"))
    return Write(absl::StrCat("fn ", name, "(name: Type) -> Type = ..."));
  if (at.IsWord(0, "import from require"))
    return "an import is written `use std/list`, or `use std/list.{first}`";
  if (at.IsWord(0, "struct class interface record"))
    return Write(absl::StrCat("type ", name, " = { field: Type }"));
  if (at.IsWord(0, "enum"))
    return Write(absl::StrCat("type ", name, " = One | Other(field: Type)"));
  if (at.IsWord(0, "export public")) return Write("pub");
  if (at[0].Is("for") || at[0].Is("while") || at[0].Is("if") ||
      (at.IsName(0) && at[1].Is("(")))
    return "statements go in a function, and a program starts at `pub fn "
           "main() -> Unit !io = { ... }`";
  return "";
}

std::string ForType(const Window& at) {
  if (at[0].Is("&") || at[0].Is("*"))
    return "Dawn has no references: write the type alone";
  if (at[0].Is("["))
    return Write(absl::StrCat("List[", at.Text(1, at.CloserOf(0)), "]"));
  absl::string_view type = at.IsName(0) ? DawnTypeFor(at[0].text) : "";
  return type.empty() ? "" : Write(type);
}

std::string ForExpression(const Window& at) {
  if (at[0].Is("||")) return Lambda(at, 0, 0, at.ExpressionFrom(1));
  if (at[0].Is("|")) {
    int bar = at.Find(1, [](const Token& token) { return token.Is("|"); });
    return at[bar].Is("|") ? Lambda(at, 1, bar, at.ExpressionFrom(bar + 1))
                           : "";
  }
  if (at[0].Is("fn") && at[1].Is("(")) {
    int closer = at.CloserOf(1);
    return Lambda(
        at, 2, closer,
        at[closer + 1].Is("{") ? at.ExpressionFrom(closer + 1) : "...");
  }
  if (at[0].Is("*") && at[-1].Is("*"))
    return "Dawn has no `**`: multiply, or call `pow` of `std/math` on floats";
  if (at[0].Is(">") && at[-1].Is("<")) return "strings are joined with `++`";
  if (at[0].Is("=") && at[-1].Is(".."))
    return "a range leaves out its end: " +
           Write(absl::StrCat("..",
                              at.Text(1, at.Find(1,
                                                 [](const Token& token) {
                                                   return token.Is("{");
                                                 })),
                              " + 1"));
  if (at[-1].Is("++") && at.IsName(-2) &&
      (at[0].closes() || at[0].kind == TokenKind::kKeyword))
    return Write(absl::StrCat(at[-2].text, " = ", at[-2].text, " + 1"));
  if (at[0].Is("&")) return "Dawn has no references: pass the value itself";
  if (at[0].Is("let"))
    return "`let` is a statement: to test a pattern, use `match`";
  if (at[0].Is("const")) return "inside a function, write `let`";
  if (at[0].Is("use")) {
    int arrow = at.Find(1, [](const Token& token) { return token.Is("<-"); });
    return at[arrow].Is("<-") ? Write("with " + at.ExpressionFrom(1))
                              : "an import goes at the top of the file";
  }
  if (at[0].Is("for") || at[0].Is("while"))
    return "a loop is a statement, and has no value: build a list with `map` "
           "or `filter`, or assign a `var` in the loop";
  return "";
}

// For a token that cannot follow the word before it.
std::string AfterWord(const Window& at) {
  static constexpr std::pair<const char*, const char*> kHints[] = {
      {"case switch when", "write `match value { pattern -> result }`"},
      {"throw raise",
       "give an `Err(...)` as the result, or `panic(\"...\")` for a bug"},
      {"new",
       "there is no `new`: write `Name { field: value }`, or `Name(value)`"},
      {"await async",
       "there is no `async`: call the function, and see `std/task`"},
      {"def function func", "a function starts with `fn`"},
      {"val auto", "write `let`, or `var` for one that changes"},
      {"mut", "write `var` in place of `let mut`"}};
  if (at.IsWord(-1, "lambda")) {
    int colon = at.Find(0, [](const Token& token) { return token.Is(":"); });
    return Lambda(at, 0, colon, at.ExpressionFrom(colon + 1));
  }
  if (at.IsWord(-1, "f") && at.Is(0, TokenKind::kStringOpen))
    return "any string interpolates: " +
           Write(absl::StrReplaceAll(at.Text(0, at.CloserOf(0) + 1),
                                     {{"{", "${"}}));
  if (at[0].kind == TokenKind::kPunctuation || at.EndsLine(0)) return "";
  for (const auto& [words, hint] : kHints) {
    if (at.IsWord(-1, words)) return hint;
  }
  return "";
}

// For a word where an operator or the end of an expression should be.
std::string ForOperatorWord(const Window& at, absl::string_view expected) {
  if (at.IsWord(0, "and")) return Write("&&");
  if (at.IsWord(0, "or")) return Write("||");
  if (at.IsWord(0, "is")) return "compare with `==` or `!=`";
  if (at.IsWord(0, "elif elsif")) return Write("else if");
  if (at.IsWord(0, "as"))
    return "convert with a function, such as `to_float`, `to_int` or "
           "`to_string`";
  if (at.IsWord(0, "catch except"))
    return "a function that may fail gives a `Result`: use `match` or `?`";
  if (at.IsWord(0, "in") || (at[0].Is("not") && at.IsWord(1, "in")))
    return "ask with `contains` of `std/list` or `std/str`, or `has` of "
           "`std/map` or `std/set`";
  if (at[0].Is("for") && expected == "`,` or `]`") {
    int in = at.Find(1, [](const Token& token) { return token.IsWord("in"); });
    int end = at.Find(in, [](const Token& token) { return token.Is("if"); });
    int first = 0;
    while (first > -kReach &&
           !(at[first - 1].Is("[") && at.CloserOf(first - 1) > 0))
      --first;
    auto lambda = [&](const std::string& body) {
      return in == 2 ? absl::StrCat(at[1].text, " => ", body)
                     : MatchingLambda("(" + at.Text(1, in) + ")", body);
    };
    std::string source = at.Text(in + 1, end);
    if (at[end].Is("if"))
      source = absl::StrCat("filter(", source, ", ",
                            lambda(at.ExpressionFrom(end + 1)), ")");
    return Write(
        absl::StrCat("map(", source, ", ", lambda(at.Text(first, 0)), ")"));
  }
  if (at[0].Is("if") ||
      (at[-1].Is("?") && !at[-2].Is("?") &&
       at[at.Find(0, [](const Token& token) { return token.Is(":"); })].Is(
           ":")))
    return "`if` has a value: write `if condition { one } else { other }`";
  if (at[0].Is("else"))
    return "only an `if` has an `else`; for a pattern that may not fit, use "
           "`match`";
  return "";
}

std::string ForPunctuation(const Window& at, absl::string_view expected) {
  if (at[-1].Is("?") && at[-2].Is("?"))
    return Write(absl::StrCat(at.OperandBefore(-2), ".unwrap_or(",
                              at.ExpressionFrom(0), ")"));
  if (at[0].Is(":") && at[1].Is(":"))
    return "Dawn has no `::`: an import is `use std/map`, a module's member "
           "`map.empty()`, and a constructor stands alone";
  if (at[0].Is("->") && at.IsName(-1) && expected == "`,` or `)`")
    return Lambda(at, -1, 0, at.ExpressionFrom(1));
  if (at[0].Is("=>") &&
      (expected == "`,` or `)`" || expected == "the end of the line"))
    return "a lambda's parameter is a name: write `item => match item { " +
           at.OperandBefore(0) + " -> ... }`";
  if (at[0].Is("<-") && at[-1].Is(")"))
    return "`with` binds one name: take it apart with `let` on the next line";
  if (at[0].Is(".") && at[-1].Is(".."))
    return "the rest of a list has two dots: " +
           Write(absl::StrCat("..", at.IsName(1) ? at[1].text : ""));
  if (expected == "`]`" && (at[0].Is(":") || at[0].Is("..")))
    return "take a part with `slice`, `take` or `drop`, of `std/list` or "
           "`std/str`";
  if (expected == "`]`" && at[0].Is(",") &&
      at[at.StartOfOperand(0) - 2].Is("!"))
    return "a list needs only its brackets";
  if (at[0].Is(":") && at.Is(-1, TokenKind::kStringClose) &&
      expected == "the end of the line")
    return "a map has no literal: write `map.from([(key, value)])`, and add "
           "`use std/map`";
  if (at[0].Is(":") && at.IsName(-1) && at[-2].Is("{") &&
      expected == "the end of the line")
    return "a record starts with its type's name: " +
           Write("Name " + at.Text(-2, at.CloserOf(-2) + 1));
  return "";
}

// `List<Int>` and `List(Int)`.
std::string ForTypeArguments(const Window& at) {
  if (at[0].Is("(") && at.IsUpper(-1) && !at[-2].Is("fn"))
    return "type arguments go in square brackets: " +
           Write(absl::StrCat(
               at[-1].text, absl::StrReplaceAll(at.Text(0, at.CloserOf(0) + 1),
                                                {{"(", "["}, {")", "]"}})));
  if (!at[0].Is("<") || (!at.IsUpper(-1) && !at[-2].Is("fn"))) return "";
  int end = 0;
  for (int depth = 0;
       end < kReach && !at.EndsLine(end) && (end == 0 || depth > 0); ++end) {
    if (at[end].Is("<")) ++depth;
    if (at[end].Is(">") || at[end].Is(">>") || at[end].Is(">>>"))
      depth -= static_cast<int>(at[end].text.size());
  }
  return "type arguments go in square brackets: " +
         Write(absl::StrReplaceAll(at.Text(-1, end), {{"<", "["}, {">", "]"}}));
}

}  // namespace

std::string HintForHabit(std::span<const Token> tokens, size_t index,
                         absl::string_view text, absl::string_view expected) {
  Window at(tokens, index, text);
  if (expected == "a declaration") return ForDeclaration(at);
  if (expected == "a type") return ForType(at);
  if (expected == "an expression") return ForExpression(at);
  if (expected == "`in`" && at[0].Is(",")) {
    int in = at.Find(0, [](const Token& token) { return token.IsWord("in"); });
    return "a tuple has parentheses: " + Write("(" + at.Text(-1, in) + ")");
  }
  if ((expected == "`in`" || expected == "a pattern") &&
      (at.IsWord(0, "of") || (at[-1].Is("(") && at[-2].Is("for"))))
    return "write `for item in items { ... }`, or `for i in 0..n { ... }`";
  if (at[0].Is(":") && at[-1].Is(")") &&
      expected == "`=` and the function's body")
    return "the result's type follows `->`";
  if (at.IsWord(-1, "self") && expected == "`:` and a type")
    return "there are no methods: `x.f()` calls any function `f` with `x` as "
           "its first argument";
  for (const std::string& hint :
       {ForTypeArguments(at), AfterWord(at), ForPunctuation(at, expected),
        absl::StartsWith(expected, "`") || expected == "the end of the line"
            ? ForOperatorWord(at, expected)
            : ""}) {
    if (!hint.empty()) return hint;
  }
  return "";
}

}  // namespace dawn
