// The keywords and the punctuation, each with a number of its own.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/string_view.h"

namespace dawn {

struct SpellingRow {
  std::string_view text;
  // Whether a line that ends in it goes on.
  bool leaves_line_open = false;
  // Of a binary operator: how tightly it binds.
  uint8_t precedence = 0;
};

// Punctuation comes after any that it is the start of.
inline constexpr SpellingRow kSpellings[] = {
    // clang-format off
    {""},
    {"(", true}, {"[", true}, {"{", true}, {")"}, {"]"}, {"}"},
    {">>>", true, 8},
    {"->", true}, {"<-", true}, {"=>", true}, {"|>", true, 1}, {"||", true, 2},
    {"&&", true, 3}, {"==", true, 4}, {"!=", true, 4}, {"<=", true, 4},
    {">=", true, 4}, {"<<", true, 8}, {">>", true, 8}, {"++", true, 9}, {".."},
    {",", true}, {":", true}, {".", true}, {"=", true}, {"<", true, 4},
    {">", true, 4}, {"|", true, 5}, {"^", true, 6}, {"&", true, 7},
    {"+", true, 10}, {"-", true, 10}, {"*", true, 11}, {"/", true, 11},
    {"%", true, 11}, {"~"}, {"?"}, {"!"},
    {"fn"}, {"let"}, {"var"}, {"type"}, {"alias"}, {"const"}, {"use"}, {"pub"},
    {"match"}, {"if"}, {"else"}, {"for"}, {"while"}, {"return"}, {"break"},
    {"continue"}, {"comptime"}, {"trait"}, {"impl"}, {"effect"}, {"true"},
    {"false"}, {"not", true},
    // clang-format on
};

// One of those, or none. It is written as its text, which the C++ compiler
// looks up, so `token.Is("let")` compares one byte and a typo does not compile.
class Spelling {
 public:
  constexpr Spelling() = default;
  // NOLINTNEXTLINE(google-explicit-constructor)
  consteval Spelling(const char* text) {
    while (kSpellings[row_].text != text) ++row_;
  }
  static constexpr Spelling AtRow(uint8_t row) {
    Spelling spelling;
    spelling.row_ = row;
    return spelling;
  }

  constexpr const SpellingRow& row() const { return kSpellings[row_]; }
  absl::string_view text() const {
    return {row().text.data(), row().text.size()};
  }

  constexpr bool operator==(const Spelling&) const = default;

 private:
  uint8_t row_ = 0;
};

// The rows of `kSpellings` that start with each byte, as lists that end in 0.
struct SpellingLists {
  constexpr SpellingLists() {
    for (uint8_t row = std::size(kSpellings) - 1; row > 0; --row)
      next[row] = std::exchange(first[kSpellings[row].text[0]], row);
  }

  std::array<uint8_t, 256> first{};
  std::array<uint8_t, std::size(kSpellings)> next{};
};

// The first that stands at `start`, which a 0 follows somewhere. Unless `size`
// is 0, it must be that long.
[[gnu::always_inline]] inline Spelling SpellingAt(const char* start,
                                                  size_t size = 0) {
  static constexpr SpellingLists kLists;
  uint8_t row = kLists.first[static_cast<uint8_t>(*start)];
  for (; row != 0; row = kLists.next[row]) {
    std::string_view text = kSpellings[row].text;
    if ((size == 0 || size == text.size()) &&
        std::mismatch(text.begin() + 1, text.end(), start + 1).first ==
            text.end())
      break;
  }
  return Spelling::AtRow(row);
}

inline std::vector<absl::string_view> Keywords() {
  std::vector<absl::string_view> keywords;
  for (size_t row = 1; row < std::size(kSpellings); ++row) {
    absl::string_view text = Spelling::AtRow(row).text();
    if (absl::ascii_isalpha(text[0])) keywords.push_back(text);
  }
  return keywords;
}

}  // namespace dawn
