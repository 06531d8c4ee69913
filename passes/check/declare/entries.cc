#include "passes/check/declare/entries.h"

#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "ir-schema/syntax/views.h"
#include "passes/check/declare/body_queue.h"
#include "passes/check/declare/handler_hint.h"
#include "passes/check/index/name_index.h"
#include "passes/check/names/names.h"

namespace dawn::check {
namespace {

void CheckExampleSubject(ModuleContext& module, const SyntaxNode& name) {
  std::pair<std::string, std::string> parts =
      absl::StrSplit(name.text.str(), '.');
  auto is_own = [&](const Entity* entity) {
    return entity != nullptr &&
           (entity->is_broken() ||
            ModuleOf(entity->name()) == module.source.module);
  };
  const Entity* type = module.scope.Find(kTypes, Symbol(parts.first));
  const Entity* value = module.scope.Find(
      kValues, Symbol(parts.second.empty() ? parts.first : parts.second));
  bool exists =
      parts.second.empty()
          ? is_own(type) || (is_own(value) && value->tag < 0)
          : is_own(type) && is_own(value) && value->type == type->type;
  if (exists) {
    int first_end = name.span.begin + static_cast<int>(parts.first.size());
    module.scope.Note({name.span.begin, first_end},
                      is_own(type) ? *type : *value);
    if (!parts.second.empty())
      module.scope.Note(NameIndex::Tail(name.span, parts.second), *value);
    return;
  }
  Error(module, Code::kUndefinedName, name.span, "this module declares no ",
        Quoted(name.text), " for the test to be an example of")
      .hint =
      "name one of its declarations, a constructor as `Type.Name`, or give "
      "the test a string";
}

}  // namespace

void DeclareTests(ModuleContext& module) {
  absl::flat_hash_map<Symbol, int> example_counts;
  for (const SyntaxNode* node : module.top_level) {
    if (!node->Is(SyntaxKind::kTest)) continue;
    TestSyntax test(*node);
    Signature& signature = module.interface.AddTest();
    signature.doc = test.title.text.str();
    if (!test.title.Is(SyntaxKind::kString)) {
      CheckExampleSubject(module, test.title);
      int count = ++example_counts[test.title.text];
      signature.doc = absl::StrCat("example ", signature.doc,
                                   count > 1 ? absl::StrCat(" #", count) : "");
    }
    module.bodies.Add(
        {Purpose::kTest, &signature, &test.title, {}, &test.body});
  }
}

void CheckMain(ModuleContext& module, const SyntaxNode& name,
               const Signature& main) {
  const char* hint = "write `pub fn main() -> Unit !io`";
  if (!main.row.labels.empty()) {
    std::string handling = HowToHandle(module, main.row, Row::Io());
    Error(module, Code::kBadMain, name.span, "`main` cannot perform ",
          Quoted(ShortName(main.row.labels[0])), ", as no caller can handle it")
        .hint = "leave only `!io` in the signature, and " + handling;
  } else if (!main.parameters.empty() || !main.generics.types.empty() ||
             !main.generics.effects.empty() ||
             (main.result != UnitType() && !main.result->has_error) ||
             !main.row.io) {
    Error(module, Code::kBadMain, name.span,
          "`main` takes no parameters, returns `Unit`, and is `!io`")
        .hint = hint;
  } else if (main.visibility != Visibility::kPublic) {
    Error(module, Code::kBadMain, name.span, "`main` must be `pub`").hint =
        hint;
  }
}

}  // namespace dawn::check
