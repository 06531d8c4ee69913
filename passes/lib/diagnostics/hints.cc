#include "passes/lib/diagnostics/hints.h"

#include <cstddef>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace dawn {

std::string Abridged(absl::string_view code) {
  constexpr size_t kLongest = 72;
  auto is_short = [](absl::string_view text) {
    return text.size() <= kLongest && !absl::StrContains(text, '\n');
  };
  code = absl::StripAsciiWhitespace(code);
  if (is_short(code)) return std::string(code);
  // What opens a block says more than what is in it.
  absl::string_view head = code.substr(0, kLongest + 1);
  head = head.substr(0, head.find('{'));
  bool is_outermost = absl::c_count(head, '(') == absl::c_count(head, ')') &&
                      absl::c_count(head, '"') % 2 == 0;
  return code.back() == '}' && is_short(head) && is_outermost
             ? absl::StrCat(head, "{ ... }")
             : "...";
}

bool IsAmong(absl::string_view word, absl::string_view words) {
  return absl::c_linear_search(absl::StrSplit(words, ' ', absl::SkipEmpty()),
                               word);
}

absl::string_view DawnTypeFor(absl::string_view name) {
  static constexpr std::pair<const char*, const char*> kTypes[] = {
      {"Int", "int integer long i32 i64 u32 u64 isize usize int64"},
      {"Float", "float double number f32 f64 float64"},
      {"Bool", "bool boolean"},
      {"String", "string str"},
      {"Char", "char character"},
      {"Bytes", "bytes bitarray"},
      {"Unit", "unit void nil none"},
      {"List", "list vec array arraylist"},
      {"Map", "map dict hashmap btreemap"},
      {"Set", "set hashset btreeset"},
      {"Option", "option optional maybe"},
      {"Result", "result either"}};
  std::string lower = absl::AsciiStrToLower(name);
  for (const auto& [type, names] : kTypes) {
    if (IsAmong(lower, names)) return type;
  }
  return "";
}

std::string MatchingLambda(absl::string_view pattern, absl::string_view body) {
  std::string name = NameNotIn(absl::StrCat(pattern, " ", body), "item");
  return absl::StrCat(name, " => match ", name, " { ", pattern, " -> ", body,
                      " }");
}

std::string NameNotIn(absl::string_view code, std::string name) {
  auto is_separator = [](char c) {
    return !absl::ascii_isalnum(c) && c != '_';
  };
  std::string words(code);
  absl::c_replace_if(words, is_separator, ' ');
  while (IsAmong(name, words)) name += '_';
  return name;
}

}  // namespace dawn
