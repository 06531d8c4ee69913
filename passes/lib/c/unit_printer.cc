#include "passes/lib/c/unit_printer.h"

#include <algorithm>
#include <set>

#include "absl/container/node_hash_map.h"
#include "absl/strings/str_join.h"
#include "ir-schema/base/enum_names.h"
#include "ir-schema/core/control_flow.h"
#include "passes/lib/c/c_syntax.h"
#include "passes/lib/c/static_data.h"
#include "passes/lib/c/stubs.h"
#include "passes/lib/core/call_graph.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

std::string Heading(const Function& function, bool is_shared) {
  std::string parameters = absl::StrJoin(
      function.parameters(), ", ", [&](std::string* out, Var var) {
        absl::StrAppend(out, CType(function.variables[var]), " v", var);
      });
  return absl::StrCat(is_shared ? "" : "static ",
                      function.attributes.is_cold ? "DAWN_COLD " : "",
                      CType(function.result), " ", CFunctionName(function.name),
                      "(", parameters.empty() ? "void" : parameters, ")");
}

class FunctionPrinter {
 public:
  FunctionPrinter(const Function& function, StaticData& data, bool has_lines,
                  std::string& out)
      : function_(function),
        line_(has_lines ? std::max(function.location.line, 1) : 0),
        data_(data),
        out_(out),
        names_(function.variables.size()) {}

  void PrintBody() {
    std::vector<BlockId> order = BlockOrder(function_);
    for (BlockId id : order) Declare(id);
    for (BlockId id : order) {
      const std::vector<Instruction>& instructions =
          function_.blocks[id].instructions;
      for (const Instruction& instruction : instructions) {
        if (line_ > 0 && instruction.line > 0) line_ = instruction.line;
        if (id != 0 && &instruction == instructions.data()) {
          MarkLine();
          absl::StrAppend(&out_, "b", id, ":;\n");
        }
        Print(instruction);
      }
    }
    MarkLine();
  }

 private:
  void MarkLine() {
    if (line_ > 0) absl::StrAppend(&out_, "#line ", line_, "\n");
  }

  template <typename... Parts>
  void Line(const Parts&... parts) {
    MarkLine();
    absl::StrAppend(&out_, "  ", parts..., "\n");
  }

  // A constant has no variable: it is written where it is used.
  void Declare(BlockId id) {
    auto declare = [&](Var var) {
      names_[var] = absl::StrCat("v", var);
      Line(CType(function_.variables[var]), " ", names_[var], ";");
    };
    for (Var parameter : function_.blocks[id].parameters) {
      if (id == 0) names_[parameter] = absl::StrCat("v", parameter);
      if (id != 0) declare(parameter);
    }
    for (const Instruction& instruction : function_.blocks[id].instructions) {
      if (instruction.is_load()) {
        names_[instruction.result] =
            data_.Spell(LoadedBy(instruction, function_));
      } else if (instruction.result != kNoVar) {
        declare(instruction.result);
      }
    }
  }

  std::string Arguments(const Instruction& instruction,
                        size_t first = 0) const {
    return absl::StrJoin(
        std::span(instruction.arguments).subspan(first), ", ",
        [&](std::string* out, Var var) { *out += names_[var]; });
  }

  const ObjectLayout& LayoutOf(Shape shape) {
    return layouts_.try_emplace(shape, shape).first->second;
  }

  void Print(const Instruction& instruction) {
    static const auto* const kNothing = new std::string;
    const std::string& result =
        instruction.result == kNoVar ? *kNothing : names_[instruction.result];
    const std::string& first = instruction.arguments.empty()
                                   ? *kNothing
                                   : names_[instruction.arguments[0]];
    switch (instruction.op) {
      case Op::kConstant:
      case Op::kUndefined:
        return;
      case Op::kCall:
        return Line(result, " = ", CFunctionName(instruction.function), "(",
                    Arguments(instruction), ");");
      case Op::kCallCode:
        return PrintCallCode(instruction);
      case Op::kExtern:
        return PrintExtern(instruction);
      case Op::kPrimitive:
        return Line(result, " = dawn_", InfoOf(instruction.primitive).name,
                    instruction.layouts.empty()
                        ? ""
                        : "_" + dawn::Print(instruction.layouts[0]),
                    "(", Arguments(instruction), ");");
      case Op::kConstruct:
      case Op::kReuse:
        return PrintConstruct(instruction);
      case Op::kField:
        return Line(result, " = ", first, "->",
                    LayoutOf(instruction.shape).places[instruction.field()],
                    ";");
      case Op::kTag:
        return Line(result, " = ", first, "->head.tag;");
      case Op::kArray:
        return PrintArray(instruction);
      case Op::kDup:
        return Line("dawn_dup(", first, ");");
      case Op::kDrop:
        return Line("dawn_drop(", first, ");");
      case Op::kRelease:
        return PrintRelease(instruction);
      case Op::kFree:
        return Line("if (", first, " != NULL) dawn_free(", first, ");");
      case Op::kJump:
        return PrintJump(instruction);
      case Op::kSwitch:
        return PrintSwitch(instruction);
      case Op::kReturn:
        return Line("return ", first, ";");
      case Op::kUnreachable:
        return Line("DAWN_UNREACHABLE();");
      default:
        FailInternally(absl::StrCat("`", NameOf(instruction.op), "` has no C"));
    }
  }

  void PrintCallCode(const Instruction& call) {
    std::string types = absl::StrJoin(std::span(call.arguments).subspan(1),
                                      ", ", [&](std::string* out, Var var) {
                                        *out += CType(function_.variables[var]);
                                      });
    Line(names_[call.result], " = ((", CType(function_.variables[call.result]),
         " (*)(", types, "))", names_[call.arguments[0]], ")(",
         Arguments(call, 1), ");");
  }

  // A stub cannot call Dawn, so the loans need no room on the stack.
  void PrintExtern(const Instruction& call) {
    StubSignature stub(function_, call);
    std::vector<std::string> arguments;
    std::string loans;
    int most_loans = 0;
    for (Var var : call.arguments) {
      bool is_lent = function_.variables[var] == Layout::kRef;
      arguments.push_back((is_lent ? "(void*)" : "") + names_[var]);
      if (!is_lent) continue;
      absl::StrAppend(&loans, " end = dawn_note_loans(end, ", names_[var],
                      ");");
      most_loans += 2;
    }
    Line("{ extern ", stub.Prototype(), ";");
    if (most_loans > 0)
      Line("  static dawn_loan loans[", most_loans,
           "]; dawn_loan* end = loans;", loans,
           " dawn_start_loans(loans, end);");
    Line("  dawn_stub_enter();");
    Line("  ", names_[call.result], " = (",
         CType(function_.variables[call.result]), ")", stub.name, "(",
         absl::StrJoin(arguments, ", "), ");");
    Line("  dawn_stub_leave();");
    Line(most_loans > 0 ? "  dawn_end_loans(loans, end); }" : "}");
  }

  void PrintConstruct(const Instruction& construct) {
    const ObjectLayout& layout = LayoutOf(construct.shape);
    const std::string& object = names_[construct.result];
    size_t first = construct.Is(Op::kReuse) ? 1 : 0;
    Line(object, " = ",
         first == 1 ? "dawn_reuse(" + names_[construct.arguments[0]] + ", "
                    : "dawn_new(",
         layout.words, ", ", layout.tag, ", ", layout.references, ");");
    if (!layout.count_place.empty())
      Line(object, "->", layout.count_place, " = ", layout.reference_count,
           ";");
    for (size_t i = 0; i < layout.places.size(); ++i)
      Line(object, "->", layout.places[i], " = ",
           names_[construct.arguments[first + i]], ";");
  }

  void PrintArray(const Instruction& array) {
    Layout element = function_.variables[array.arguments[0]];
    const std::string& name = names_[array.result];
    Line(name, " = dawn_array_new_", dawn::Print(element), "(",
         array.arguments.size(), ");");
    Line("DAWN_LENGTH(", name, ") = ", array.arguments.size(), ";");
    for (size_t i = 0; i < array.arguments.size(); ++i)
      Line("DAWN_ELEMENTS(", CType(element), ", ", name, ")[", i,
           "] = ", names_[array.arguments[i]], ";");
  }

  void PrintRelease(const Instruction& release) {
    const ObjectLayout& layout = LayoutOf(release.shape);
    const std::string& object = names_[release.arguments[0]];
    auto for_fields = [&](bool kept, const char* call) {
      for (int i = 0; i < layout.places.size(); ++i) {
        bool is_kept = std::find(release.numbers.begin(), release.numbers.end(),
                                 i) != release.numbers.end();
        if (release.shape->fields[i] == Layout::kRef && is_kept == kept)
          Line("  ", call, "(", object, "->", layout.places[i], ");");
      }
    };
    Line("if (dawn_is_unique(", object, ")) {");
    for_fields(false, "dawn_drop");
    Line("  ",
         release.result == kNoVar
             ? absl::StrCat("dawn_free_sized(", object, ", ", layout.words, ")")
             : names_[release.result] + " = " + object,
         ";");
    Line("} else {");
    for_fields(true, "dawn_dup");
    Line("  --", object, "->head.count;");
    if (release.result != kNoVar)
      Line("  ", names_[release.result], " = NULL;");
    Line("}");
  }

  void PrintJump(const Instruction& jump) {
    const Vars& parameters = function_.blocks[jump.targets[0]].parameters;
    // The parameters change all at once, so one that is also read is saved
    // first.
    std::vector<std::string> values;
    absl::flat_hash_set<Var> overwritten;
    for (size_t i = 0; i < parameters.size(); ++i) {
      Var argument = jump.arguments[i];
      values.push_back(overwritten.contains(argument)
                           ? absl::StrCat("saved", saved_count_++)
                           : names_[argument]);
      if (overwritten.contains(argument))
        Line(CType(function_.variables[argument]), " ", values[i], " = ",
             names_[argument], ";");
      if (argument != parameters[i]) overwritten.insert(parameters[i]);
    }
    for (size_t i = 0; i < parameters.size(); ++i) {
      if (jump.arguments[i] != parameters[i])
        Line(names_[parameters[i]], " = ", values[i], ";");
    }
    Line("goto b", jump.targets[0], ";");
  }

  void PrintSwitch(const Instruction& choice) {
    const std::string& value = names_[choice.arguments[0]];
    if (choice.numbers.size() == 1)
      return Line("if (", value,
                  " == ", CScalar(IntConstant(choice.numbers[0])), ") goto b",
                  choice.targets[0], "; else goto b", choice.targets[1], ";");
    Line("switch (", value, ") {");
    for (size_t i = 0; i < choice.numbers.size(); ++i)
      Line("  case ", CScalar(IntConstant(choice.numbers[i])), ": goto b",
           choice.targets[i], ";");
    Line("  default: goto b", choice.targets.back(), ";");
    Line("}");
  }

  const Function& function_;
  // The source line that is being printed, or 0 without debug information.
  int line_;
  StaticData& data_;
  std::string& out_;
  std::vector<std::string> names_;
  absl::node_hash_map<Shape, ObjectLayout> layouts_;
  int saved_count_ = 0;
};

// A C compiler takes minutes to optimise a function that only a generator
// would write.
const char* EffortFor(const Function& function) {
  constexpr int kLargestOptimized = 20000;
  return function.InstructionCount() <= kLargestOptimized
             ? ""
             : "#if defined __clang__\n__attribute__((optnone, noinline))\n"
               "#elif defined "
               "__GNUC__\n__attribute__((optimize(\"O0\")))\n#endif\n";
}

std::string PrintMain(const Function& entry) {
  return absl::StrCat("static void dawn_entry(void) { ",
                      CFunctionName(entry.name),
                      "(); }\n\nint main(int argc, char** argv) { return "
                      "dawn_start(argc, argv, dawn_entry); }\n");
}

}  // namespace

std::string PrintUnit(const CoreModule& program,
                      const std::vector<const Function*>& functions,
                      const absl::flat_hash_set<Symbol>& shared,
                      const DebugInfo* debug) {
  std::set<Symbol> named;
  StaticData data;
  std::string bodies;
  for (const Function* function : functions) {
    NotePosition(function->location);
    named.insert(function->name);
    ForEachReference(*function, [&](Symbol name, bool) { named.insert(name); });
    absl::StrAppend(&bodies, "\n", EffortFor(*function),
                    debug != nullptr ? debug->Start(*function) : "",
                    Heading(*function, shared.contains(function->name)),
                    " {\n");
    FunctionPrinter(*function, data, debug != nullptr, bodies).PrintBody();
    bodies += "}\n";
    if (function->role == Role::kMain)
      absl::StrAppend(&bodies, "\n", debug != nullptr ? debug->Folders() : "",
                      PrintMain(*function));
  }
  std::string prototypes;
  for (Symbol name : named) {
    std::string heading = Heading(*program.Find(name), shared.contains(name));
    absl::StrAppend(
        &prototypes,
        debug != nullptr ? debug->Prototype(name, heading) : heading, ";\n");
  }
  return absl::StrCat(prototypes, "\n", data.definitions(), bodies);
}

}  // namespace dawn
