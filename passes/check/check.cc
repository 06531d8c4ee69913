#include "passes/check/check.h"

#include <utility>

#include "ir-schema/std_table.h"
#include "ir-schema/syntax/edition.h"
#include "passes/check/declare/module.h"
#include "passes/check/declare/module_context.h"
#include "passes/check/foreign/fallbacks.h"
#include "passes/check/infer/body.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

bool HasSyntaxError(const SyntaxModule& syntax) {
  return AnyNode(*syntax.root, [](const SyntaxNode& node) {
    return node.Is(SyntaxKind::kError);
  });
}

}  // namespace

absl::StatusOr<CheckedModule> Checker::Check(const SyntaxModule& syntax,
                                             NameIndex* index, bool is_native) {
  const Source& source = syntax.source;
  if (source.module != Std::kCoreModule)
    RETURN_IF_ERROR(declarations_.RequireStd());
  if (source.package != kStdPackage &&
      declarations_.FindModule(NameOf(Std::kPreludeModule)) == nullptr)
    return Failure("std has no prelude");
  if (declarations_.FindModule(source.module) != nullptr)
    return Failure("the module ", source.module.str(), " is given twice");
  NotePosition({source.path, 1, 1});

  check::ModuleContext module(syntax, declarations_, exports_,
                              is_native ? nullptr : java_, index);
  check::DeclareModule(module);
  check::CheckBodies(module);

  // The prelude imports in order to pass on. Elsewhere, an import that seems
  // unused may have its use in the code that has an error, or that was left to
  // the JVM.
  Interface& interface = module.interface.get();
  if (source.module == Std::kPreludeModule) {
    interface.reexports = module.scope.ImportedDeclarations();
  } else if (module.reporter.diagnostics().empty() &&
             !module.Has(Feature::kUnusedImports) &&
             module.scope.MayHaveUnusedImport() && !HasSyntaxError(syntax) &&
             (module.java != nullptr ||
              !check::HasJavaForFallbacks(module.top_level))) {
    module.scope.ReportUnusedImports();
  }
  module.scope.FinishIndex();
  return CheckedModule{&interface, std::move(module.output),
                       module.reporter.diagnostics()};
}

}  // namespace dawn
