#include "passes/check/declare/imports.h"

#include <map>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "ir-schema/java/java.h"
#include "ir-schema/syntax/views.h"
#include "passes/check/foreign/fallbacks.h"

namespace dawn::check {
namespace {

// A class of which only the name is known.
const JavaClass& StandInFor(Symbol dotted_name) {
  static auto* const kStandIns = new std::map<Symbol, JavaClass>();
  JavaClass& stand_in = (*kStandIns)[dotted_name];
  stand_in.name = absl::StrReplaceAll(dotted_name.str(), {{".", "/"}});
  return stand_in;
}

void ImportJava(ModuleContext& module, const SyntaxNode& use) {
  Symbol name(ShortName(use.text));
  if (module.java == nullptr && HasJavaForFallbacks(module.top_level))
    return module.scope.ImportJava(name, use.span, StandInFor(use.text));
  const JavaClass* found =
      module.java != nullptr ? module.java->Resolve(use.text.str()) : nullptr;
  if (found != nullptr && found->is_public)
    return module.scope.ImportJava(name, use.span, *found);
  module.scope.DeclareBrokenJava(name);
  if (module.java == nullptr) {
    Error(module, Code::kJavaUnavailable, use.span,
          "`use java` needs the JVM, and this is the native compiler")
        .hint = absl::StrCat("a native program cannot call ", Quoted(use.text),
                             ": build it with `dawn`");
  } else if (found != nullptr) {
    Error(module, Code::kNoJavaClass, use.span, "the Java class ",
          Quoted(use.text), " is not public");
  } else {
    std::string similar = absl::StrJoin(
        module.java->SimilarTo(use.text.str()), " or ",
        [](std::string* out, const std::string& one) { *out += Quoted(one); });
    Error(module, Code::kNoJavaClass, use.span, "there is no Java class ",
          Quoted(use.text))
        .hint = similar.empty()
                    ? "a class from outside the JDK needs `--cp` and its jar"
                    : "did you mean " + similar + "?";
  }
}

}  // namespace

void ReadImports(ModuleContext& module) {
  for (const SyntaxNode* node : module.top_level) {
    if (node->Is(SyntaxKind::kUse)) module.scope.Import(UseSyntax(*node));
  }
  for (const SyntaxNode* node : module.top_level) {
    if (node->Is(SyntaxKind::kUseJava)) ImportJava(module, *node);
  }
  for (const SyntaxNode* node : module.top_level) {
    if (!node->Is(SyntaxKind::kError)) continue;
    module.exports.MarkIncomplete(module.source.module);
    for (const SyntaxNode* name : node->children)
      module.scope.DeclareBroken(name->text);
  }
}

}  // namespace dawn::check
