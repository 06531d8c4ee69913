#include <bit>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "ir-schema/core.h"
#include "ir-schema/enum_names.h"

namespace dawn {
namespace {

// Shared parts can make a constant whose text is exponentially long.
constexpr size_t kMaxConstantLength = 2000;

void AppendConstant(Constant constant, std::string& out) {
  switch (constant->kind) {
    case ConstantKind::kScalar:
      out +=
          constant->layout == Layout::kFloat
              ? absl::StrFormat("%.17g", std::bit_cast<double>(constant->bits))
              : absl::StrCat(constant->bits);
      return;
    case ConstantKind::kText:
      return absl::StrAppend(&out, "\"",
                             absl::Utf8SafeCEscape(constant->text.str()), "\"");
    case ConstantKind::kCode:
      return absl::StrAppend(&out, "&", constant->text.str());
    default:
      break;
  }
  bool is_object = constant->kind == ConstantKind::kObject;
  out += is_object ? constant->shape->name.str() + "(" : "[";
  for (int i = 0; i < constant->elements.size(); ++i) {
    if (i > 0) out += ", ";
    if (out.size() > kMaxConstantLength) {
      out += "..";
      break;
    }
    AppendConstant(constant->elements[i], out);
  }
  out += is_object ? ")" : "]";
}

std::string Declare(const Function& function, const Vars& vars) {
  return absl::StrJoin(vars, ", ", [&](std::string* out, Var var) {
    absl::StrAppend(out, "%", var, ": ", Print(function.variables[var]));
  });
}

std::string SubjectText(const Instruction& instruction) {
  switch (SubjectOf(instruction.op)) {
    case Subject::kForeign:
    case Subject::kFunction:
      return " " + instruction.function.str();
    case Subject::kPrimitive:
      return absl::StrCat(" ", InfoOf(instruction.primitive).name);
    case Subject::kShape:
      return " " + instruction.shape->name.str();
    case Subject::kConstant:
      return " " + Print(instruction.constant);
    default:
      return "";
  }
}

template <typename List, typename Text>
void AppendList(const char* open, const List& list, const char* close,
                const Text& text, std::string& out) {
  if (list.empty()) return;
  absl::StrAppend(
      &out, open,
      absl::StrJoin(list, ", ",
                    [&](std::string* to, auto item) { *to += text(item); }),
      close);
}

void AppendInstruction(const Function& function, const Instruction& instruction,
                       std::string& out) {
  out += "  ";
  if (instruction.result != kNoVar)
    absl::StrAppend(&out, Declare(function, {instruction.result}), " = ");
  absl::StrAppend(&out, NameOf(instruction.op), SubjectText(instruction));
  AppendList(
      "<", instruction.layouts, ">",
      [](Layout layout) { return Print(layout); }, out);
  AppendList(
      "(", instruction.arguments, ")",
      [](Var var) { return absl::StrCat("%", var); }, out);
  AppendList(
      " [", instruction.numbers, "]",
      [](int64_t number) { return absl::StrCat(number); }, out);
  AppendList(
      " -> ", instruction.targets, "",
      [](BlockId block) { return absl::StrCat("b", block); }, out);
  out += '\n';
}

}  // namespace

std::string Print(Layout layout) {
  static constexpr const char* kNames[] = {"ref", "int", "float", "byte",
                                           "code"};
  return layout < Layout::kFirstParameter
             ? kNames[static_cast<int>(layout)]
             : absl::StrCat("T", ParameterIndex(layout));
}

std::string Print(Constant constant) {
  std::string out;
  AppendConstant(constant, out);
  return out;
}

std::string Print(const Function& function) {
  std::string out = function.role == Role::kOrdinary
                        ? ""
                        : absl::StrCat(NameOf(function.role), " ");
  absl::StrAppend(&out, "fn ", function.name.str(), "(",
                  Declare(function, function.parameters()), ") -> ",
                  Print(function.result));
  if (function.location.line > 0)
    absl::StrAppend(&out, "  # ", function.location.ToString());
  out += '\n';
  for (BlockId id = 0; id < function.blocks.size(); ++id) {
    const Block& block = function.blocks[id];
    if (id > 0)
      absl::StrAppend(&out, "b", id,
                      block.parameters.empty()
                          ? ""
                          : "(" + Declare(function, block.parameters) + ")",
                      ":\n");
    for (const Instruction& instruction : block.instructions)
      AppendInstruction(function, instruction, out);
  }
  return out;
}

std::string Print(const CoreModule& module) {
  std::string out;
  for (const Function& function : module.functions())
    absl::StrAppend(&out, Print(function), "\n");
  return out;
}

}  // namespace dawn
