#include "passes/lib/c/stubs.h"

#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "passes/lib/c/c_syntax.h"

namespace dawn {
namespace {

// It includes no system header, as a stub may start by defining _GNU_SOURCE.
constexpr char kPrototypesStart[] = R"(#line 1 "<the extern c functions>"
#ifdef __INT64_TYPE__
typedef __INT64_TYPE__ int64_t;
#else
#include <stdint.h>
#endif
typedef const struct dawn_ffi_str dawn_str;
typedef const struct dawn_ffi_bytes dawn_bytes;
typedef const struct dawn_ffi_adt dawn_adt;
typedef const struct dawn_ffi_handle dawn_handle;
typedef unsigned char dawn_unit;
)";

// Empty for a word that `check` does not write.
std::string CTypeNamed(absl::string_view word) {
  static const auto* const kTypes =
      new std::map<absl::string_view, std::string>{
          {"Int", "int64_t"},      {"Float", "double"},
          {"Bool", "_Bool"},       {"Unit", "dawn_unit"},
          {"String", "dawn_str*"}, {"Bytes", "dawn_bytes*"},
          {"Adt", "dawn_adt*"},    {"Handle", "dawn_handle*"}};
  auto found = kTypes->find(word);
  return found == kTypes->end() ? "" : found->second;
}

}  // namespace

StubSignature::StubSignature(const Function& caller, const Instruction& call) {
  // The subject is `symbol(PARAMETER,...)RESULT`, or else only the symbol.
  std::vector<std::string> words = absl::StrSplit(
      call.function.str(), absl::ByAnyChar("(,)"), absl::SkipEmpty());
  name = "dawn_x_" + (words.empty() ? "" : words[0]);
  is_exact = words.size() == call.arguments.size() + 2;
  auto type_of = [&](Var var, size_t index) -> std::string {
    std::string stated = is_exact ? CTypeNamed(words[index]) : "";
    if (!stated.empty()) return stated;
    is_exact = false;
    Layout layout = caller.variables[var];
    return layout == Layout::kByte ? "_Bool" : CType(layout);
  };
  for (Var argument : call.arguments)
    parameters.push_back(type_of(argument, parameters.size() + 1));
  result = type_of(call.result, parameters.size() + 1);
}

std::string StubSignature::Prototype() const {
  return absl::StrCat(
      result, " ", name, "(",
      parameters.empty() ? "void" : absl::StrJoin(parameters, ", "), ")");
}

std::optional<std::string> StubPrototypes(const CoreModule& program) {
  bool calls_c = false;
  std::set<std::string> lines;
  for (const Function& function : program.functions()) {
    for (const Block& block : function.blocks) {
      for (const Instruction& call : block.instructions) {
        if (!call.Is(Op::kExtern)) continue;
        calls_c = true;
        if (StubSignature stub(function, call); stub.is_exact)
          lines.insert(stub.Prototype() + ";\n");
      }
    }
  }
  if (!calls_c) return std::nullopt;
  return kPrototypesStart + absl::StrJoin(lines, "");
}

}  // namespace dawn
