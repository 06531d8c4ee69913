#include "drivers/lsp/unused_locals.h"

#include "drivers/analysis/mentions.h"
#include "drivers/lsp/bindings.h"
#include "ir-schema/syntax/views.h"

namespace dawn {
namespace {

// Gathers the names that `check` did not reach, or could not resolve. False
// when some text did not parse, as that may use any name.
bool GatherUnresolved(const Module& module, const SyntaxNode& node,
                      absl::flat_hash_set<Symbol>& names) {
  return !AnyNode(node, [&](const SyntaxNode& part) {
    const SyntaxNode& name =
        part.Is(SyntaxKind::kDot) ? DotSyntax(part).name : part;
    if ((part.Is(SyntaxKind::kDot) || part.Is(SyntaxKind::kValueName)) &&
        MentionFrom(module, name.span.begin) == nullptr)
      names.insert(name.text);
    return part.Is(SyntaxKind::kError);
  });
}

}  // namespace

std::vector<UnusedLocal> UnusedLocalsOf(const Module& module) {
  Bindings bindings(module);
  absl::flat_hash_set<Referent> read;
  absl::flat_hash_set<Referent> assigned;
  for (const Mention& mention : module.index.mentions) {
    if (bindings.IsAssigned(mention.span.begin))
      assigned.insert(mention.referent);
    // A parameter's name has no type in a call or in a doc's link.
    if (mention.type != nullptr && !bindings.IsWritten(mention.span.begin))
      read.insert(mention.referent);
  }

  std::vector<UnusedLocal> unused;
  for (const SyntaxNode* declaration : module.syntax.root->children) {
    absl::flat_hash_set<Symbol> unresolved;
    if (!GatherUnresolved(module, *declaration, unresolved)) continue;
    for (auto next = bindings.all().lower_bound(declaration->span.begin);
         next != bindings.all().end() && next->first < declaration->span.end;
         ++next) {
      const Binding& binding = next->second;
      absl::string_view name = module.TextOf(binding.span);
      const Mention* mention = MentionFrom(module, binding.span.begin);
      if (binding.is_bodiless || name[0] == '_' || mention == nullptr ||
          mention->type == nullptr || read.contains(mention->referent) ||
          unresolved.contains(Symbol(name)))
        continue;
      unused.push_back(
          {binding.span, Quoted(name) + (assigned.contains(mention->referent)
                                             ? " is assigned, but never read"
                                             : " is never used")});
    }
  }
  return unused;
}

}  // namespace dawn
