#include "drivers/repl/entries.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "passes/lib/lexer/lexer.h"

namespace dawn {
namespace {

// Without line ends, and without the end of the text.
std::vector<Token> TokensOf(const std::string& text, Edition edition) {
  std::string path;
  Reporter reporter(path, text);
  std::vector<Token> tokens = Lex(text, edition, reporter);
  std::erase_if(tokens, [](const Token& it) {
    return it.kind == TokenKind::kNewline || it.kind == TokenKind::kEnd;
  });
  return tokens;
}

absl::string_view TextOf(const Token& token, absl::string_view text) {
  return text.substr(token.span.begin, token.span.end - token.span.begin);
}

enum class State {
  kEmpty,
  kWhole,
  // A bracket or a string of several lines is open.
  kOpen,
  // It ends in an operator, or is only an attribute.
  kHanging
};

State StateOf(const std::string& text, Edition edition) {
  std::vector<Token> tokens = TokensOf(text, edition);
  if (tokens.empty()) return State::kEmpty;
  int depth = 0;
  for (const Token& token : tokens) {
    depth += token.opens() ? 1 : token.closes() ? -1 : 0;
    if (token.kind != TokenKind::kInvalid) continue;
    // Any other is an error, which more lines would not mend.
    absl::string_view bad = TextOf(token, text);
    return absl::StartsWith(bad, "`") || absl::StartsWith(bad, R"(""")")
               ? State::kOpen
               : State::kWhole;
  }
  if (depth > 0) return State::kOpen;
  bool is_attribute = TextOf(tokens[0], text) == "@" && tokens.size() == 2;
  return ContinuesLine(tokens.back()) || is_attribute ? State::kHanging
                                                      : State::kWhole;
}

}  // namespace

bool EntryReader::GoesOn(const std::string& line, bool is_hanging) const {
  std::vector<Token> tokens = TokensOf(line, edition_);
  if (tokens.empty())
    return is_hanging && !absl::StripAsciiWhitespace(line).empty();
  absl::string_view first = TextOf(tokens[0], line);
  return ContinuesPreviousLine(tokens[0]) || first == "|" || first == "else" ||
         first == "derive";
}

std::optional<EntryText> EntryReader::Next() {
  EntryText entry;
  State state = State::kEmpty;
  // Once a line has hung, a further one may follow any that looks whole.
  bool has_hung = false;
  while (true) {
    if (state == State::kWhole && !has_hung &&
        !GoesOn(source_.Peek().value_or(""), false))
      return entry;
    std::string line;
    LineSource::Ending ending =
        source_.Read(state == State::kEmpty ? "dawn> " : "  ... ", line);
    if (ending == LineSource::Ending::kInterrupted) return EntryText();
    if (ending == LineSource::Ending::kEnd)
      return state == State::kEmpty ? std::nullopt : std::optional(entry);
    if (state == State::kWhole && !GoesOn(line, has_hung)) {
      source_.PutBack(std::move(line));
      return entry;
    }
    ++line_count_;
    if (state == State::kEmpty) entry = {"", line_count_};
    entry.text += (state == State::kEmpty ? "" : "\n") + line;
    if (state == State::kEmpty &&
        absl::StartsWith(absl::StripLeadingAsciiWhitespace(line), ":"))
      return entry;
    state = StateOf(entry.text, edition_);
    has_hung |= state == State::kHanging;
  }
}

bool StartsDeclaration(const std::string& text, Edition edition) {
  static constexpr absl::string_view kWords[] = {
      "@",      "alias", "const", "ctl",   "effect", "fn", "impl",
      "opaque", "pub",   "test",  "trait", "type",   "use"};
  std::vector<Token> tokens = TokensOf(text, edition);
  if (tokens.size() < 2 ||
      std::ranges::count(kWords, TextOf(tokens[0], text)) == 0)
    return false;
  // Some of those words are also names, and an old lambda starts with `fn`.
  TokenKind next = tokens[1].kind;
  return next == TokenKind::kName || next == TokenKind::kUpperName ||
         next == TokenKind::kStringOpen ||
         (tokens[0].kind != TokenKind::kName &&
          TextOf(tokens[0], text) != "fn") ||
         TextOf(tokens[1], text) == "type" ||
         TextOf(tokens[1], text) == "effect";
}

std::vector<std::string> NamesIn(const std::string& text, Edition edition) {
  std::set<std::string> names;
  for (const Token& token : TokensOf(text, edition)) {
    if (token.kind == TokenKind::kName) names.emplace(TextOf(token, text));
  }
  return {names.begin(), names.end()};
}

}  // namespace dawn
