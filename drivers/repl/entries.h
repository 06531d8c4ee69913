// Gathers lines into entries: a declaration, a statement, an expression or a
// command, each of which may take several.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "drivers/repl/lines.h"
#include "ir-schema/syntax/edition.h"

namespace dawn {

struct EntryText {
  std::string text;
  // Among all the lines of the session, from 1.
  int first_line = 0;
};

class EntryReader {
 public:
  EntryReader(LineSource& source, Edition edition)
      : source_(source), edition_(edition) {}

  // Nothing at the end of the input.
  std::optional<EntryText> Next();

 private:
  bool GoesOn(const std::string& line, bool is_hanging) const;

  LineSource& source_;
  Edition edition_;
  int line_count_ = 0;
};

// Whether the text starts as a module's declaration does.
bool StartsDeclaration(const std::string& text, Edition edition);
// The names of values that it spells, each once.
std::vector<std::string> NamesIn(const std::string& text, Edition edition);

}  // namespace dawn
