// A source file, through `fmt` and the passes from `load` to `fold`.

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "drivers/analysis/lowering.h"
#include "drivers/base/toolchain.h"
#include "drivers/fmt/formatter.h"
#include "fuzz/inputs/harness.h"
#include "ir-schema/core/core_codec.h"
#include "passes/check/check.h"
#include "passes/fold/fold.h"
#include "passes/lib/core/core_library.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/load/loader.h"
#include "passes/load/source_file.h"
#include "passes/parse/parse.h"

namespace dawn {
namespace {

constexpr char kPath[] = "/nonexistent/main.dawn";
constexpr int64_t kFuel = 20'000;

// Keeps std between inputs, as the language server does.
class Compiler {
 public:
  Compiler() {
    absl::StatusOr<Stream> stream = ReadStreamFile(SharedPath("std.ir"));
    Require(stream.status());
    for (const Record& record : stream->records) {
      Require(declarations_.AddIfInterface(record));
      Require(std_code_.Add(record).status());
    }
  }

  void Compile(Source source, std::vector<Diagnostic>& diagnostics) {
    SyntaxModule syntax = Parse(std::move(source), diagnostics);
    Require(Verify(syntax));
    absl::StatusOr<CheckedModule> checked = checker_.Check(syntax);
    Require(checked.status());
    for (Diagnostic& diagnostic : checked->diagnostics)
      diagnostics.push_back(std::move(diagnostic));
    if (diagnostics.empty())
      Fold(Lowered(std::move(checked->bodies)), diagnostics);
    checker_.Forget(syntax.source.module);
  }

 private:
  // Whatever `check` accepts, each later pass must turn into sound IR.
  CoreModule Lowered(TypedModule module) {
    Require(Verify(module, Stage::kCheck));
    return Lower(declarations_, std::move(module),
                 {[](Stage stage, const TypedModule& typed) {
                    Require(Verify(typed, stage));
                  },
                  [](Stage stage, const CoreModule& core) {
                    Require(DecodeCore(Encode(core), stage).status());
                  }});
  }

  void Fold(const CoreModule& core, std::vector<Diagnostic>& diagnostics) {
    ConstantRunner runner(
        [&](Symbol name) -> absl::StatusOr<const Function*> {
          if (const Function* own = core.Find(name)) return own;
          return std_code_.Find(name);
        },
        kFuel);
    for (const Function& function : core.functions()) {
      if (function.role == Role::kComptime) runner.Run(function, diagnostics);
    }
  }

  Declarations declarations_;
  CoreLibrary std_code_;
  Checker checker_{declarations_, nullptr};
};

}  // namespace

void Feed(const std::string& input) {
  static auto* const compiler = new Compiler;
  Edition edition = kDefaultEdition;
  for (Edition stated : AllEditions()) {
    if (absl::StrContains(input,
                          absl::StrCat("# edition: ", EditionName(stated))))
      edition = stated;
  }
  std::vector<Diagnostic> diagnostics;
  if (std::optional<std::string> once =
          Format(kPath, input, edition, diagnostics))
    Require(Format(kPath, *once, edition, diagnostics) == once,
            "formatting twice changes nothing more");
  diagnostics.clear();

  UnsavedFiles files{{kPath, input}};
  if (NormalizeText(kPath, files[kPath])) return;
  absl::StatusOr<LoadedProgram> program =
      Load({.target = kPath, .edition = edition, .unsaved = &files});
  Require(program.status());
  diagnostics = std::move(program->diagnostics);
  compiler->Compile(std::move(program->sources.back()), diagnostics);
  SortDiagnostics(diagnostics);
  for (const Diagnostic& diagnostic : diagnostics) Render(diagnostic);
}

}  // namespace dawn
