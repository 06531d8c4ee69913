// Source text to tokens (spec 1).
#pragma once

#include <span>
#include <string>
#include <vector>

#include "passes/lib/diagnostics/diagnostics.h"

namespace dawn {

enum class TokenKind {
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
  bool Is(absl::string_view spelling) const {
    return (kind == TokenKind::kPunctuation || kind == TokenKind::kKeyword) &&
           text[0] == spelling[0] && text == spelling;
  }
  // Whether it is that contextual keyword.
  bool IsWord(absl::string_view word) const {
    return kind == TokenKind::kName && text == word;
  }

  bool opens() const { return Is("(") || Is("[") || Is("{"); }
  bool closes() const { return Is(")") || Is("]") || Is("}"); }
  // Of an opening bracket.
  const char* closer() const { return Is("(") ? ")" : (Is("[") ? "]" : "}"); }

  TokenKind kind = TokenKind::kEnd;
  Span span;
  // The spelling, or the value of a kText.
  std::string text;
  uint64_t number = 0;
};

// The last token is kEnd.
std::vector<Token> Lex(const std::string& text, Edition edition,
                       Reporter& reporter);

std::span<const absl::string_view> Keywords();

// Whether a line goes on after its `last` token, or with the next one's
// `first`.
bool ContinuesLine(const Token& last);
bool ContinuesPreviousLine(const Token& first);

// How tightly a binary operator binds, from 1 for `|>`. 0 for any other token.
int Precedence(const Token& token);

}  // namespace dawn
