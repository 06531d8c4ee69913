#include "drivers/repl/statements.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "ir-schema/syntax/views.h"
#include "passes/parse/parse.h"

namespace dawn {
namespace {

constexpr absl::string_view kHeading = "fn entry() = {\n";

void FindBound(const SyntaxNode& pattern, bool is_mutable,
               std::vector<Statements::Bound>& bound) {
  bool binds = pattern.Is(SyntaxKind::kBindingPattern) ||
               pattern.Is(SyntaxKind::kRestPattern);
  if (binds && !pattern.text.empty()) {
    std::erase_if(bound, [&](const Statements::Bound& it) {
      return pattern.text == it.name;
    });
    bound.push_back({pattern.text.str(), is_mutable});
  }
  for (const SyntaxNode* child : pattern.From(0))
    FindBound(*child, is_mutable, bound);
}

bool Returns(const SyntaxNode& node) {
  if (node.Is(SyntaxKind::kLambda) || node.Is(SyntaxKind::kFunction))
    return false;
  return node.Is(SyntaxKind::kReturn) ||
         std::ranges::any_of(node.From(0),
                             [](const SyntaxNode* it) { return Returns(*it); });
}

}  // namespace

Statements::Statements(const EntryText& entry, Edition edition)
    : leading{0, static_cast<int>(entry.text.size())} {
  std::vector<Diagnostic> errors;
  SyntaxModule syntax = Parse(
      {.text = absl::StrCat(kHeading, entry.text, "\n}\n"), .edition = edition},
      errors);
  if (!errors.empty()) return;
  const SyntaxNode& block = FunctionSyntax((*syntax.root)[0]).body;
  returns = Returns(block);
  for (const SyntaxNode* statement : block.From(0)) {
    if (!statement->Is(SyntaxKind::kLet)) continue;
    LetSyntax let(*statement);
    FindBound(let.pattern, let.is_mutable, bound);
  }
  auto statements = block.From(0);
  if (statements.empty() || statements.back()->Is(SyntaxKind::kLet)) return;
  int begin = statements.size() == 1
                  ? 0
                  : statements[statements.size() - 2]->span.end -
                        static_cast<int>(kHeading.size());
  last = Span{begin, std::exchange(leading.end, begin)};
}

}  // namespace dawn
