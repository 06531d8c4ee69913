// The text of the module that stands for a session. What the user typed keeps
// its columns in it, and each line knows which of the session's it is.
#pragma once

#include <string>
#include <vector>

#include "drivers/repl/entries.h"
#include "ir-schema/base/diagnostic.h"
#include "ir-schema/core/core.h"
#include "ir-schema/syntax/syntax.h"

namespace dawn {

class Draft {
 public:
  const std::string& text() const { return text_; }
  int line_count() const { return static_cast<int>(lines_.size()); }

  // One line of the compiler's own.
  void Write(const std::string& line);
  // The same, in place of the entry, where any error in it is shown.
  void WriteFor(const EntryText& entry, const std::string& line);
  void Quote(const EntryText& entry, Span span);
  void Append(const Draft& other);

  // These turn places in the module at `path` into places in the session.
  void Relocate(const std::string& path, Location& location) const;
  void Relocate(const Source& source, CoreModule& module) const;

 private:
  struct Line {
    // One of the compiler's own stands for the last line that was typed.
    int number = 0;
    bool is_quoted = false;
    std::string typed;
  };

  int NumberOf(int line) const;

  std::string text_;
  std::vector<Line> lines_;
};

}  // namespace dawn
