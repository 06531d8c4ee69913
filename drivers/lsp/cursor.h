// What surrounds the cursor in code that is being typed. The word there is
// replaced by a stand-in, the line is closed if it has to be, and the
// compiler's own parser and checker say what they make of the result.
#pragma once

#include <memory>
#include <vector>

#include "drivers/lsp/workspace.h"
#include "passes/lib/lexer/lexer.h"

namespace dawn {

struct Cursor {
  // The token that far before the word. kEnd when there is none.
  const Token& Before(size_t distance = 1) const;

  // The name that the cursor is in or after. It may be empty.
  Span word;
  // Those before the word, and the indexes of the brackets that are open there.
  std::vector<Token> tokens;
  std::vector<size_t> open;
  // In a comment, or in a string's text.
  bool is_in_text = false;
  // What the tokens point into.
  std::unique_ptr<std::string> text = std::make_unique<std::string>();
};

Cursor ReadCursor(const Source& source, int offset);

struct Mended {
  // Null when nothing made the word part of a declaration that parses.
  std::unique_ptr<Module> module;
  // From the declaration down to the node of the stand-in.
  std::vector<const SyntaxNode*> path;
};

// The text before the word keeps its offsets.
Mended MendAndCheck(const Unit& unit, const Cursor& cursor);

}  // namespace dawn
