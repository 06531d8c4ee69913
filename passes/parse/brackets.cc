#include "passes/parse/brackets.h"

namespace dawn {

std::set<size_t> FindUnclosed(const std::vector<Token>& tokens,
                              absl::string_view text) {
  struct Open {
    size_t index;
    // That of its line, or of the statement's first if that is less.
    size_t indentation;
  };
  std::vector<Open> open;
  std::set<size_t> unclosed;
  size_t indentation = 0;
  size_t end = 0;
  for (size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    size_t begin = std::max<size_t>(token.span.begin, end);
    size_t newline = text.substr(end, begin - end).rfind('\n');
    bool starts_line = newline != absl::string_view::npos;
    if (starts_line) {
      size_t own = begin - (end + newline + 1);
      bool is_operand = i > 0 && Precedence(tokens[i - 1]) > 0;
      indentation = is_operand ? std::min(own, indentation) : own;
    }
    if (token.kind != TokenKind::kNewline) end = token.span.end;
    if (token.opens()) open.push_back({i, indentation});
    if (!token.closes()) continue;
    while (!open.empty() &&
           (token.text != tokens[open.back().index].closer() ||
            (starts_line && open.size() > 1 &&
             indentation < open.back().indentation &&
             indentation <= open[open.size() - 2].indentation))) {
      unclosed.insert(open.back().index);
      open.pop_back();
    }
    if (!open.empty()) open.pop_back();
  }
  for (const Open& left : open) unclosed.insert(left.index);
  return unclosed;
}

}  // namespace dawn
