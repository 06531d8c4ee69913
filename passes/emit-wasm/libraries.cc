#include "passes/emit-wasm/libraries.h"

#include <algorithm>
#include <set>
#include <string>

#include "absl/strings/str_cat.h"
#include "passes/lib/diagnostics/diagnostics.h"

namespace dawn {
namespace {

// `optimize` inlines no such function, so it is the one that the user wrote.
bool CallsStub(const Function& function) {
  return std::ranges::any_of(function.blocks, [](const Block& block) {
    return std::ranges::count(block.instructions, Op::kExtern,
                              &Instruction::op) > 0;
  });
}

// Empty for a program that is no package.
std::string PackageOf(const Function& function) {
  const std::string& module = function.origin.module.str();
  size_t colon = module.find(':');
  return colon == std::string::npos ? "" : module.substr(0, colon);
}

}  // namespace

std::vector<Diagnostic> LeaveOutPackages(
    const std::vector<WasmLibrary>& missing, const CoreModule& program,
    WasmOptions& options) {
  std::vector<Diagnostic> errors;
  std::set<std::string> left_out;
  for (const WasmLibrary& library : missing) {
    if (!left_out.insert(library.package).second) continue;
    for (const Function& function : program.functions()) {
      if (PackageOf(function) != library.package || !CallsStub(function))
        continue;
      errors.push_back(MakeDiagnostic(
          Code::kBadExtern, function.location,
          absl::StrCat(Quoted(function.origin.name), " needs the C library ",
                       Quoted(library.name), ", and there is none for wasm"),
          "build the program natively, or keep it from reaching this "
          "function"));
      break;
    }
  }
  auto is_left_out = [&](const auto& it) {
    return left_out.contains(it.package);
  };
  std::erase_if(options.stubs, is_left_out);
  std::erase_if(options.libraries, is_left_out);
  return errors;
}

}  // namespace dawn
