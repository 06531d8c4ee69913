// Reads the words of one line of Core's text. After the first mistake it reads
// nothing more, so a parser needs one test, at the end of the line.
#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"

namespace dawn {

class TextScanner {
 public:
  explicit TextScanner(absl::string_view line = "") : rest_(line) {}

  // Empty when all is well.
  const std::string& error() const { return error_; }
  void Fail(absl::string_view reason);
  void FailExpected(absl::string_view what);

  // Only a comment may be left.
  bool AtEnd();
  bool At(absl::string_view start);
  bool Accept(absl::string_view start);
  // Only as a whole word.
  bool AcceptWord(absl::string_view word);
  void Expect(absl::string_view start);

  // Letters, digits and `_ . + -`.
  std::string Word(absl::string_view what);
  int64_t Integer();
  std::string QuotedText();
  // Quoted, or else up to a space or a round bracket.
  std::string Name();
  // Items with commas between them, up to `close`.
  void List(absl::string_view close, absl::FunctionRef<void()> item);

 private:
  absl::string_view rest_;
  std::string error_;
};

}  // namespace dawn
