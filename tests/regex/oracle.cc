// Answers requests with RE2 itself, a line for each.
//
// `P` and a pattern in hex: "refused", or the names of its groups.
// `T` and a text in hex: whether that pattern matches, and then the byte spans
// of each match's groups.
#include <re2/re2.h>

#include <cstddef>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

namespace {

std::string FromHex(const std::string& digits) {
  std::string text;
  for (size_t at = 0; at < digits.size(); at += 2) {
    text += static_cast<char>(std::stoi(digits.substr(at, 2), nullptr, 16));
  }
  return text;
}

std::string Names(const RE2& pattern) {
  const auto& names = pattern.CapturingGroupNames();
  std::string listed;
  for (int group = 1; group <= pattern.NumberOfCapturingGroups(); ++group) {
    const auto name = names.find(group);
    listed += name == names.end() ? "," : "," + name->second;
  }
  return listed;
}

std::string Spans(const std::vector<re2::StringPiece>& groups,
                  const std::string& text) {
  std::string spans = ";";
  for (const re2::StringPiece& group : groups) {
    spans += group.data() == nullptr
                 ? " -"
                 : " " + std::to_string(group.begin() - text.data()) + "-" +
                       std::to_string(group.end() - text.data());
  }
  return spans;
}

std::string Matches(const RE2& pattern, const std::string& text) {
  const int count = pattern.NumberOfCapturingGroups() + 1;
  std::vector<re2::StringPiece> groups(count);
  std::string found;
  size_t at = 0;
  while (at <= text.size() &&
         pattern.Match(text, at, text.size(), RE2::UNANCHORED, groups.data(),
                       count)) {
    const size_t start = groups[0].begin() - text.data();
    const size_t end = start + groups[0].size();
    // RE2 finds `\B` between the bytes of one character.
    const bool splits_a_character = (text[start] & 0xC0) == 0x80;
    if (!splits_a_character) found += Spans(groups, text);
    // An empty match right after another does not count.
    const bool empty_one_follows =
        pattern.Match(text, end, text.size(), RE2::ANCHOR_START, groups.data(),
                      1) &&
        groups[0].empty();
    at = empty_one_follows ? end + 1 : end;
  }
  return (found.empty() ? "false" : "true") + found;
}

}  // namespace

int main() {
  std::unique_ptr<RE2> pattern;
  for (std::string line; std::getline(std::cin, line);) {
    const std::string text = FromHex(line.substr(1));
    if (line[0] == 'P') {
      pattern = std::make_unique<RE2>(text, RE2::Quiet);
      std::cout << (pattern->ok() ? Names(*pattern) : "refused");
    } else if (pattern != nullptr && pattern->ok()) {
      std::cout << Matches(*pattern, text);
    }
    std::cout << '\n';
  }
}
