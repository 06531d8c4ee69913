#include "drivers/repl/scope.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "ir-schema/syntax/views.h"

namespace dawn {
namespace {

std::string TextOf(const EntryText& entry, Span span) {
  return entry.text.substr(span.begin, span.end - span.begin);
}

std::string KeyOf(const SyntaxNode& declaration, const EntryText& entry) {
  if (!declaration.Is(SyntaxKind::kImpl))
    return DeclarationSyntax(declaration).name.text.str();
  ImplSyntax impl(declaration);
  return absl::StrReplaceAll(
      absl::StrCat(TextOf(entry, impl.trait.span), "[",
                   TextOf(entry, impl.subject.span), "]"),
      {{" ", ""}});
}

// The functions with bodies in it, in order, but none that is inside another.
void FindFunctions(const SyntaxNode& node,
                   std::vector<const SyntaxNode*>& functions) {
  if (!node.Is(SyntaxKind::kFunction)) {
    for (const SyntaxNode* child : node.From(0))
      FindFunctions(*child, functions);
  } else if (const SyntaxNode& body = FunctionSyntax(node).body;
             body.present() && !body.Is(SyntaxKind::kExtern)) {
    functions.push_back(&node);
  }
}

Draft WithShow(const SyntaxNode& declaration, const EntryText& entry,
               Span span) {
  Draft draft;
  if (!declaration.Is(SyntaxKind::kSum) && !declaration.Is(SyntaxKind::kRecord))
    return draft;
  auto derived = DataSyntax(declaration).derived.From(0);
  if (std::ranges::any_of(
          derived, [](const SyntaxNode* it) { return it->text == "Show"; }))
    return draft;
  EntryText longer = entry;
  std::string more = derived.empty() ? " derive Show" : ", Show";
  longer.text.insert(span.end, more);
  draft.Quote(longer, {span.begin, span.end + static_cast<int>(more.size())});
  return draft;
}

}  // namespace

std::string FetcherOf(int binding) {
  return absl::StrCat("dawn_fetch_", binding);
}
std::string KeeperOf(int binding) {
  return absl::StrCat("dawn_keep_", binding);
}

bool Scope::Forget(const std::string& name) {
  size_t count = visible.erase(name) +
                 std::erase_if(declarations, [&](const Declared& it) {
                   return it.key == name;
                 });
  return imports.Forget(name) || count > 0;
}

bool Scope::IsLive(int binding) const {
  auto found = visible.find(bindings.at(binding).name);
  return (found != visible.end() && found->second == binding) ||
         std::ranges::any_of(declarations, [&](const Declared& it) {
           return it.captured.contains(binding);
         });
}

std::vector<int> Scope::WriteFetches(const std::vector<std::string>& names,
                                     bool keeps_mutable, Draft& draft) const {
  std::vector<int> fetched;
  for (const std::string& name : names) {
    auto found = visible.find(name);
    if (found == visible.end()) continue;
    bool is_mutable = keeps_mutable && bindings.at(found->second).is_mutable;
    draft.Write(absl::StrCat(is_mutable ? "var " : "let ", name, " = ",
                             FetcherOf(found->second), "()"));
    fetched.push_back(found->second);
  }
  return fetched;
}

void Scope::Declare(const SyntaxModule& syntax, const EntryText& entry) {
  // A declaration's own span may leave out the `pub` and the attributes before
  // it.
  int begin = 0;
  for (const SyntaxNode* node : syntax.root->From(0)) {
    Span span = {std::exchange(begin, node->span.end), node->span.end};
    if (node->Is(SyntaxKind::kUse)) {
      imports.Add(*node, entry);
      continue;
    }
    Declared declared{.key = KeyOf(*node, entry),
                      .shown = WithShow(*node, entry, span)};
    Forget(declared.key);
    // A body that names a binding starts by fetching it.
    std::vector<const SyntaxNode*> functions;
    FindFunctions(*node, functions);
    for (const SyntaxNode* found : functions) {
      FunctionSyntax function(*found);
      std::vector<std::string> names =
          NamesIn(TextOf(entry, function.body.span), syntax.source.edition);
      for (const SyntaxNode* parameter : function.parameters.From(0))
        std::erase(names, parameter->text.str());
      std::erase_if(names, [&](const std::string& name) {
        return !visible.contains(name);
      });
      if (names.empty()) continue;
      declared.draft.Quote(entry, {span.begin, function.body.span.begin});
      declared.draft.Write("{");
      for (int binding : WriteFetches(names, false, declared.draft))
        declared.captured.insert(binding);
      declared.draft.Quote(entry, function.body.span);
      declared.draft.Write("}");
      span.begin = function.body.span.end;
    }
    declared.draft.Quote(entry, span);
    declarations.push_back(std::move(declared));
  }
}

}  // namespace dawn
