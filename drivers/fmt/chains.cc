#include "drivers/fmt/chains.h"

#include <cstddef>
#include <vector>

#include "absl/strings/match.h"
#include "passes/lib/base/text.h"

namespace dawn {
namespace {

// In code points, without a last comment.
constexpr int kWidestLine = 100;

// A `.f(` after a name is none, as that name may be a module's.
bool IsLink(std::span<const Word> line, size_t dot) {
  if (dot == 0 || dot + 2 >= line.size() || !line[dot].Is(".")) return false;
  const Word& before = line[dot - 1];
  return line[dot + 1].token->kind == TokenKind::kName &&
         line[dot + 2].Is("(") &&
         (before.Is(")") || before.Is("]") ||
          before.part == Word::Part::kPostfix);
}

}  // namespace

void FoldChain(std::span<Word> words, absl::string_view text, int indent) {
  if (words[0].Is("use")) return;
  size_t size = 1;
  while (size < words.size() && !words[size].starts_line) ++size;
  std::span<Word> line = words.first(size);

  int width = indent;
  int depth = 0;
  std::vector<Word*> links;
  for (size_t i = 0; i < size; ++i) {
    Word& word = line[i];
    absl::string_view written =
        text.substr(word.span.begin, word.span.end - word.span.begin);
    // A string of several lines is its author's layout too.
    if (absl::StrContains(written, '\n')) return;
    width += CountCodePoints(written) +
             (i > 0 && NeedsSpace(line[i - 1], word) ? 1 : 0);
    if (word.token->opens()) ++depth;
    if (word.token->closes() && --depth < 0) return;
    if (depth == 0 && IsLink(line, i)) links.push_back(&word);
  }
  if (depth != 0 || width <= kWidestLine) return;
  for (Word* link : links) link->starts_line = true;
}

}  // namespace dawn
