#include "ir-schema/base/text_scanner.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace dawn {
namespace {

size_t WordSize(absl::string_view text) {
  return std::ranges::find_if(text,
                              [](char c) {
                                return absl::ascii_isascii(c) &&
                                       !absl::ascii_isalnum(c) &&
                                       !absl::StrContains("_.+-$", c);
                              }) -
         text.begin();
}

}  // namespace

void TextScanner::Fail(absl::string_view reason) {
  if (error_.empty()) error_ = std::string(reason);
  rest_ = "";
}

void TextScanner::FailExpected(absl::string_view what) {
  constexpr size_t kShown = 30;
  Fail(absl::StrCat("expected ", what, ", but found ",
                    AtEnd() ? "the end of the line"
                            : absl::StrCat("`", rest_.substr(0, kShown), "`")));
}

bool TextScanner::AtEnd() { return At("#") || rest_.empty(); }

bool TextScanner::At(absl::string_view start) {
  rest_ = absl::StripLeadingAsciiWhitespace(rest_);
  return absl::StartsWith(rest_, start);
}

bool TextScanner::Accept(absl::string_view start) {
  if (!At(start)) return false;
  rest_.remove_prefix(start.size());
  return true;
}

bool TextScanner::AcceptWord(absl::string_view word) {
  return At(word) && WordSize(rest_) == word.size() &&
         !absl::StartsWith(rest_.substr(word.size()), ":") && Accept(word);
}

void TextScanner::Expect(absl::string_view start) {
  if (!Accept(start)) FailExpected(absl::StrCat("`", start, "`"));
}

std::string TextScanner::Word(absl::string_view what) {
  if (AtEnd() || WordSize(rest_) == 0) FailExpected(what);
  std::string word(rest_.substr(0, WordSize(rest_)));
  rest_.remove_prefix(word.size());
  return word;
}

int64_t TextScanner::Integer() {
  std::string word = Word("a number");
  int64_t number = 0;
  if (absl::SimpleAtoi(word, &number)) return number;
  Fail(absl::StrCat("`", word, "` is no 64-bit integer"));
  return 0;
}

std::string TextScanner::QuotedText() {
  Expect("\"");
  size_t end = 0;
  while (end < rest_.size() && rest_[end] != '"')
    end += rest_[end] == '\\' ? 2 : 1;
  std::string text;
  if (end >= rest_.size() || !absl::CUnescape(rest_.substr(0, end), &text)) {
    Fail("a string is not closed, or has a bad escape");
  } else {
    rest_.remove_prefix(end + 1);
  }
  return text;
}

std::string TextScanner::Name() {
  if (At("\"")) return QuotedText();
  absl::string_view name = rest_.substr(0, rest_.find_first_of(" \t\r()#"));
  // These end a list, and so no name without quotes.
  while (absl::EndsWith(name, ",") || absl::EndsWith(name, "]"))
    name.remove_suffix(1);
  rest_.remove_prefix(name.size());
  if (name.empty()) FailExpected("a name");
  return std::string(name);
}

void TextScanner::List(absl::string_view close,
                       absl::FunctionRef<void()> item) {
  if (Accept(close)) return;
  do {
    item();
  } while (Accept(","));
  Expect(close);
}

}  // namespace dawn
