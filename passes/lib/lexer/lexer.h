// Source text to tokens (spec 1).
#pragma once

#include <string>
#include <vector>

#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/lib/lexer/spelling.h"

namespace dawn {

enum class TokenKind : uint8_t {
  kEnd,
  // Only where a line end separates: continuation lines have none (spec 1.7).
  kNewline,
  kName,
  kUpperName,
  kKeyword,
  kPunctuation,
  // `number` is the magnitude, or a float's bits, or the code point.
  kInt,
  kFloat,
  kChar,
  // A string is kStringOpen, then kText tokens and interpolations, which are
  // tokens between kCodeOpen and kCodeClose, and then kStringClose.
  kStringOpen,
  kText,
  kCodeOpen,
  kCodeClose,
  kStringClose,
  // Has been reported.
  kInvalid,
};

struct Token {
  // Whether it is that keyword or punctuation.
  bool Is(Spelling other) const { return spelling == other; }
  // Whether it is that contextual keyword.
  bool IsWord(absl::string_view word) const {
    return kind == TokenKind::kName && text == word;
  }

  bool opens() const { return Is("(") || Is("[") || Is("{"); }
  bool closes() const { return Is(")") || Is("]") || Is("}"); }
  // Of an opening bracket.
  const char* closer() const { return Is("(") ? ")" : (Is("[") ? "]" : "}"); }

  TokenKind kind = TokenKind::kEnd;
  Spelling spelling;
  Span span;
  // As it is written, or the value of a kText.
  absl::string_view text;
  uint64_t number = 0;
};

// The last token is kEnd. The tokens point into `text`.
std::vector<Token> Lex(const std::string& text, Edition edition,
                       Reporter& reporter);
void Lex(std::string&& text, Edition edition, Reporter& reporter) = delete;

// How tightly a binary operator binds, from 1 for `|>`. 0 for any other token.
inline int Precedence(const Token& token) {
  return token.spelling.row().precedence;
}

// Whether a line goes on after its `last` token, or with the next one's
// `first`.
inline bool ContinuesLine(const Token& last) {
  return last.spelling.row().leaves_line_open;
}
inline bool ContinuesPreviousLine(const Token& first) {
  return first.Is(".") || (Precedence(first) > 0 && !first.Is("+") &&
                           !first.Is("-") && !first.Is("|"));
}

}  // namespace dawn
