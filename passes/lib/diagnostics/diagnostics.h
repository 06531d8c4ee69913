// Collecting diagnostics, and showing them.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "ir-schema/syntax/syntax.h"
#include "passes/lib/diagnostics/error_codes.h"

namespace dawn {

Diagnostic MakeDiagnostic(Code code, Location location, std::string message,
                          std::string hint = "");

// The diagnostics of one file. The path and the text must outlive it.
class Reporter {
 public:
  Reporter(const std::string& path, const std::string& text)
      : path_(path), text_(text) {}

  // Joins `parts` into the message. Set the hint on the result.
  template <typename... Parts>
  Diagnostic& Error(Code code, Span span, const Parts&... parts) {
    return diagnostics_.emplace_back(
        MakeDiagnostic(code, Locate(span), absl::StrCat(parts...)));
  }

  Location Locate(Span span) const;
  int LineOf(int offset) const {
    bool is_same = offset >= last_line_.begin && offset < last_line_.end;
    return is_same ? last_number_ : FindLine(offset);
  }
  absl::string_view TextOf(Span span) const {
    return absl::string_view(text_).substr(span.begin, span.end - span.begin);
  }
  // The `##` lines just above the line of `offset`.
  std::string DocAbove(int offset) const;

  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  int FindLine(int offset) const;
  absl::string_view LineText(int line) const;

  const std::string& path_;
  const std::string& text_;
  // Made when a line is first asked for.
  mutable std::vector<int> line_starts_;
  // The line that was asked for last. Most questions are about that one again.
  mutable Span last_line_;
  mutable int last_number_ = 0;
  std::vector<Diagnostic> diagnostics_;
};

// Puts files in order of first mention, and each file's errors in source order.
// Of several at one place, only the first stays.
void SortDiagnostics(std::vector<Diagnostic>& diagnostics);

// A diagnostic's path, for a project in `folder`, as the user named it.
std::string ShownPath(const std::string& path, const std::string& folder);
// The text for a terminal.
std::string Render(const Diagnostic& diagnostic, bool in_colour = false);

// `name` in backticks, as messages quote code.
inline std::string Quoted(absl::string_view name) {
  return absl::StrCat("`", name, "`");
}
inline std::string Quoted(Symbol name) { return Quoted(name.str()); }

}  // namespace dawn
