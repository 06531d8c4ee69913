#include "passes/link/wasi.h"

#include <algorithm>
#include <string>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "ir-schema/core/references.h"
#include "passes/lib/diagnostics/diagnostics.h"

namespace dawn {
namespace {

bool AsksTooMuch(const Function& function) {
  return std::ranges::any_of(function.blocks, [](const Block& block) {
    return std::ranges::any_of(block.instructions, [](const Instruction& it) {
      return it.Is(Op::kPrimitive) && !InfoOf(it.primitive).is_on_wasi;
    });
  });
}

// As a user would import it.
std::string NameOf(const Function& function) {
  return Quoted(absl::StrCat(
      absl::StrReplaceAll(function.origin.module.str(), {{":", "/"}}), ".",
      function.origin.name.str()));
}

// The modules of the program's own package have no package in their names.
bool IsInDependency(const Function& function) {
  return function.origin.module.str().find(':') != std::string::npos;
}

}  // namespace

void RefuseWhatWasiLacks(const CoreModule& program,
                         std::vector<Diagnostic>& diagnostics) {
  const auto& functions = program.functions();
  // The first function to name each, which comes before it.
  std::vector<size_t> callers(functions.size());
  for (size_t i = functions.size(); i-- > 0;) {
    ForEachReference(functions[i], [&](Symbol name, bool) {
      callers[program.IndexOf(name)] = i;
    });
  }
  absl::flat_hash_set<size_t> refused;
  for (size_t i = 0; i < functions.size(); ++i) {
    if (!AsksTooMuch(functions[i])) continue;
    // Go back to where the program enters std, and then a dependency.
    size_t of_std = i;
    while (of_std != 0 && functions[callers[of_std]].origin.in_std)
      of_std = callers[of_std];
    if (!refused.insert(of_std).second) continue;
    size_t called = of_std;
    while (called != 0 && IsInDependency(functions[callers[called]]))
      called = callers[called];
    std::string subject = NameOf(functions[called]);
    if (called != of_std)
      absl::StrAppend(&subject, " calls ", NameOf(functions[of_std]),
                      ", which");
    diagnostics.push_back(
        MakeDiagnostic(Code::kNotOnWasm, functions[callers[called]].location,
                       subject + " cannot run on wasm, as WASI cannot serve it",
                       "build the program natively, or for the JVM"));
  }
}

}  // namespace dawn
