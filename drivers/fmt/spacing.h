// The space between two tokens of one line.
#pragma once

#include <vector>

#include "passes/lib/lexer/lexer.h"

namespace dawn {

// A token, or a whole string, with the part that it plays.
struct Word {
  enum class Part {
    kOther,
    // Can end an operand.
    kOperand,
    // `-x`, `~x`, `!io`, `..rest`.
    kPrefix,
    // `x?`, `x!`.
    kPostfix,
    // `.`, `a..b`, and `/` in a module's path.
    kJoint,
  };

  bool Is(Spelling spelling) const { return token->Is(spelling); }
  bool ends_operand() const {
    return part == Part::kOperand || part == Part::kPostfix;
  }

  const Token* token;
  Span span;
  bool starts_line = false;
  Part part = Part::kOther;
  // Of a brace: whether it encloses the names of a `use`.
  bool is_tight = false;
};

std::vector<Word> WordsOf(const std::vector<Token>& tokens,
                          absl::string_view text, Edition edition);
bool NeedsSpace(const Word& left, const Word& right);

}  // namespace dawn
