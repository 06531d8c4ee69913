#include "passes/lib/c/unit_printer.h"

#include <algorithm>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_join.h"
#include "ir-schema/base/enum_names.h"
#include "ir-schema/core/control_flow.h"
#include "ir-schema/core/traced_line.h"
#include "passes/lib/c/c_syntax.h"
#include "passes/lib/c/pieces.h"
#include "passes/lib/c/rotations.h"
#include "passes/lib/c/row_types.h"
#include "passes/lib/c/slow_paths.h"
#include "passes/lib/c/static_data.h"
#include "passes/lib/c/stubs.h"
#include "passes/lib/core/call_graph.h"
#include "passes/lib/marks/marks.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

// A C compiler takes minutes to optimise a function that only a generator
// would write.
constexpr int kLargestOptimized = 20000;
constexpr char kUnoptimized[] =
    "#if defined __clang__\n__attribute__((optnone, noinline))\n"
    "#elif defined __GNUC__\n__attribute__((optimize(\"O0\")))\n#endif\n";

// In a function this long, counting outside loops is left as calls. Inlined, it
// would be most of the blocks, and more than half of the C compiler's time.
constexpr int kLargestCountedInline = 5000;
constexpr char kCountingByCall[] =
    "DAWN_OUT_OF_LINE static void dawn_dup_by_call(dawn_ref object) { "
    "dawn_dup(object); }\n"
    "DAWN_OUT_OF_LINE static void dawn_drop_by_call(dawn_ref object) { "
    "dawn_drop(object); }\n";

constexpr char kVacancy[] = "DAWN_VACANCY";

bool CountsByCall(const Function* function) {
  int size = function->InstructionCount();
  return size > kLargestCountedInline && size <= kLargestOptimized;
}

// What the functions of a unit share.
struct UnitContext {
  const DebugFrame* FrameOf(Symbol function) const {
    return debug == nullptr ? nullptr : debug->FrameOf(function);
  }

  // Null without debug information, and then `types` is empty.
  const DebugInfo* debug;
  RowTypes rows;
  StaticData data;
  std::optional<DebugTypes> types;
};

std::string Heading(const Function& function, bool is_shared,
                    UnitContext& unit) {
  const DebugFrame* frame = unit.FrameOf(function.name);
  std::string parameters =
      frame != nullptr
          ? frame->Parameters(*unit.types)
          : absl::StrJoin(function.parameters(), ", ",
                          [&](std::string* out, Var var) {
                            absl::StrAppend(out, CType(function.variables[var]),
                                            " v", var);
                          });
  return absl::StrCat(is_shared ? "" : "static ",
                      function.attributes.is_cold ? "DAWN_COLD " : "",
                      frame != nullptr
                          ? frame->ResultType(*unit.types)
                          : unit.rows.ResultTypeOf(function.result),
                      " ", CFunctionName(function.name), "(",
                      parameters.empty() ? "void" : parameters, ")");
}

class FunctionPrinter {
 public:
  FunctionPrinter(const Function& function, UnitContext& unit, std::string& out)
      : function_(function),
        line_(unit.debug != nullptr ? std::max(function.location.line, 1) : 0),
        unit_(unit),
        data_(unit.data),
        rows_(unit.rows),
        out_(out),
        names_(function.variables.size()),
        parts_(function.variables.size()) {}

  void PrintBody(bool marks_rare_calls) {
    if (marks_rare_calls) is_usual_ = FindUsualBlocks(function_);
    rotations_ = FindRotations(function_);
    std::vector<BlockId> order = BlockOrder(function_);
    for (BlockId id : order) Declare(id);
    std::vector<int> depths;
    if (CountsByCall(&function_)) depths = ControlFlow(function_).LoopDepths();
    for (BlockId id : order) {
      counts_by_call_ = !depths.empty() && depths[id] == 0;
      PrintBlock(id, /*has_label=*/id != kEntryBlock);
    }
    MarkLine();
  }

  // Each piece takes the frame and a place in itself, and gives the next place,
  // or -1 once the result is in the frame.
  void PrintInPieces(const std::string& heading) {
    Pieces pieces(function_);
    is_in_frame_ = pieces.is_shared;
    std::string name = CFunctionName(function_.name);
    DeclareFrame(name, pieces);
    std::vector<std::string> piece_names;
    for (const Pieces::Piece& piece : pieces.all) {
      piece_names.push_back(absl::StrCat(name, "_", piece_names.size()));
      absl::StrAppend(&out_, kUnoptimized, "static int ", piece_names.back(),
                      "(struct ", name, "* frame, int place) {\n");
      PrintPiece(piece, pieces.places);
      out_ += "}\n";
    }
    absl::StrAppend(&out_, heading, " {\n");
    Line("static int (*const pieces[])(struct ", name, "*, int) = {",
         absl::StrJoin(piece_names, ", "), "};");
    Line("struct ", name, " frame;");
    for (Var parameter : function_.parameters())
      Line("frame.v", parameter, " = v", parameter, ";");
    Line("for (int place = 0; place >= 0;)");
    Line("  place = pieces[place >> ", Pieces::kBlockBits, "](&frame, place);");
    Line("return frame.result;");
  }

  // The whole function, as debug_frame.h describes it.
  void PrintForDebugger(const std::string& heading) {
    shown_ = unit_.FrameOf(function_.name);
    frame_ = "DAWN_HERE->";
    is_in_frame_.assign(function_.variables.size(), true);
    line_ = kOnNoLine;
    std::vector<BlockId> order = BlockOrder(function_);
    std::string type = "struct " + CFunctionName(function_.name);
    absl::StrAppend(&out_, type, " {\n");
    Line(shown_->FirstMembers());
    Line(CType(function_.result), " result;");
    for (BlockId id : order) Declare(id, /*in_frame=*/true);
    absl::StrAppend(&out_, "};\n#define DAWN_FRAME ", type, "\n", kUnoptimized,
                    unit_.debug->Start(function_), heading, " {\n");
    Line("DAWN_ENTER_FRAME();");
    for (int i = 0; Var parameter : function_.parameters())
      Line(names_[parameter], " = ", Passed(i++, parameter), ";");

    // `out_` takes the code of one stretch at a time.
    std::string start = std::exchange(out_, "");
    for (BlockId id : order) PrintStretches(id);
    out_ = std::move(start);
    absl::StrAppend(&out_, shown_->Nest(stretches_, *unit_.types),
                    "#undef DAWN_FRAME\n", kNoLine);
  }

 private:
  static constexpr int kOnNoLine = -1;

  // A debugger stops wherever a line starts anew in a block of C. So a stretch
  // is on no line until a mark or a call says so, and a variable is set there.
  void PrintStretches(BlockId id) {
    const Scopes& scopes = shown_->scopes();
    stretches_.push_back({scopes.AtStart(id), absl::StrCat("b", id)});
    line_ = kOnNoLine;
    for (const Instruction& instruction : function_.blocks[id].instructions) {
      ScopeId scope = scopes.After(instruction, stretches_.back().scope);
      if (scope != stretches_.back().scope) {
        std::string label = absl::StrCat("s", stretches_.size());
        Line("goto ", label, ";");
        stretches_.back().code = std::exchange(out_, "");
        stretches_.push_back({scope, label});
        line_ = kOnNoLine;
      }
      const Mark* mark = scopes.MarkOf(instruction);
      bool starts_line = mark != nullptr ? mark->kind == MarkKind::kLine
                                         : instruction.Is(Op::kCall) ||
                                               instruction.Is(Op::kCallCode);
      if (starts_line && instruction.line != 0)
        line_ = PlainLine(instruction.line);
      if (mark != nullptr) {
        Line(shown_->Statement(*mark, names_[instruction.arguments[1]],
                               names_[instruction.result], *unit_.types));
      } else if (instruction.Is(Op::kJump)) {
        // The braces hide what it saves.
        Line("{");
        Print(instruction);
        Line("}");
      } else if (!IsIdleDrop(instruction)) {
        Print(instruction);
      }
    }
    stretches_.back().code = std::exchange(out_, "");
  }

  bool IsIdleDrop(const Instruction& drop) const {
    return drop.Is(Op::kDrop) && names_[drop.arguments[0]] == kVacancy;
  }

  // Whether it is a mark whose result is only dropped.
  bool IsIdleMark(const Instruction& instruction) const {
    const Mark* mark =
        shown_ == nullptr ? nullptr : shown_->scopes().MarkOf(instruction);
    return mark != nullptr && mark->kind != MarkKind::kRead &&
           LayoutOf(instruction.result) == Layout::kRef;
  }

  std::string Passed(int index, Var value) const {
    return absl::StrCat("dawn_passed[", index, "].", CMember(LayoutOf(value)));
  }

  void PrintShownCall(const Instruction& call, const DebugFrame& callee) {
    std::vector<std::string> passed;
    for (Var argument : call.arguments) {
      Line(Passed(passed.size(), argument), " = ", names_[argument], ";");
      passed.push_back(names_[argument]);
    }
    Line(names_[call.result], " = (", CType(LayoutOf(call.result)), ")",
         CFunctionName(call.function), "(",
         callee.Arguments(passed, *unit_.types), ");");
  }

  void DeclareFrame(const std::string& name, const Pieces& pieces) {
    absl::StrAppend(&out_, "struct ", name, " {\n");
    Line(rows_.ResultTypeOf(function_.result), " result;");
    for (const Pieces::Piece& piece : pieces.all) {
      for (BlockId id : piece.blocks) Declare(id, /*in_frame=*/true);
    }
    out_ += "};\n";
  }

  void PrintPiece(const Pieces::Piece& piece, const std::vector<int>& places) {
    for (BlockId id : piece.blocks) Declare(id);
    Line("switch (place) {");
    for (BlockId id : piece.entries)
      Line("  case ", places[id], ": goto b", id, ";");
    Line("}");
    for (BlockId id : piece.blocks) PrintBlock(id, /*has_label=*/true);
    for (BlockId id : piece.exits)
      absl::StrAppend(&out_, "b", id, ": return ", places[id], ";\n");
  }

  void PrintBlock(BlockId id, bool has_label) {
    for (const Instruction& instruction : function_.blocks[id].instructions) {
      if (line_ > 0 && instruction.line != 0)
        line_ = PlainLine(instruction.line);
      if (std::exchange(has_label, false)) {
        MarkLine();
        absl::StrAppend(&out_, "b", id, ":;\n");
      }
      if (instruction.Is(Op::kCall) && !is_usual_.empty() && !is_usual_[id])
        Line("DAWN_RARELY(0);");
      Print(instruction);
      if (auto found = rotations_.find(instruction.result);
          found != rotations_.end())
        PrintRotation(names_[instruction.result], found->second);
    }
  }

  // Where the C compiler knows that the word fits, the shifts become dead.
  void PrintRotation(const std::string& result, const Rotation& rotation) {
    const std::string& word = names_[rotation.word];
    Line("if (DAWN_LIKELY((uint64_t)", word, " >> 32 == 0))");
    Line("  ", result, " = (uint32_t)", word, " << ", rotation.places_left,
         " | (uint32_t)", word, " >> ", 32 - rotation.places_left, ";");
  }

  bool has_frame() const { return !is_in_frame_.empty(); }

  void Return(const std::string& value) {
    if (!has_frame()) return Line("return ", value, ";");
    Line(frame_, "result = ", value, ";");
    if (shown_ == nullptr) return Line("return -1;");
    Line("return (", shown_->ResultType(*unit_.types), ")DAWN_LEAVE_FRAME();");
  }

  void MarkLine() {
    if (line_ > 0) absl::StrAppend(&out_, "#line ", line_, "\n");
    if (line_ == kOnNoLine) out_ += kNoLine;
  }

  template <typename... Parts>
  void Line(const Parts&... parts) {
    MarkLine();
    absl::StrAppend(&out_, "  ", parts..., "\n");
  }

  std::string Spell(const Instruction& load) {
    if (load.Is(Op::kNull)) return "((dawn_ref)NULL)";
    if ((load.Is(Op::kUndefined) && LayoutOf(load.result) == Layout::kRef) ||
        MarkLoadedBy(load))
      return kVacancy;
    return data_.Spell(LoadedBy(load, function_));
  }

  // Declares the block's variables that are in the frame, or else the others. A
  // constant has no variable: it is written where it is used.
  void Declare(BlockId id, bool in_frame = false) {
    auto declare = [&](Var var) {
      if (in_frame != (has_frame() && is_in_frame_[var])) return;
      names_[var] = absl::StrCat(in_frame ? frame_ : "", "v", var);
      Line(rows_.TypeOf(function_.variables[var]), " v", var, ";");
    };
    for (Var parameter : function_.blocks[id].parameters) {
      if (id == kEntryBlock && !has_frame()) {
        names_[parameter] = absl::StrCat("v", parameter);
      } else {
        declare(parameter);
      }
    }
    for (const Instruction& instruction : function_.blocks[id].instructions) {
      if (instruction.is_load() || instruction.Is(Op::kNull)) {
        names_[instruction.result] = Spell(instruction);
      } else if (IsIdleMark(instruction)) {
        names_[instruction.result] = kVacancy;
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

  Layout LayoutOf(Var var) const { return function_.variables[var]; }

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
      case Op::kNull:
        return;
      case Op::kCall:
        if (const DebugFrame* callee = unit_.FrameOf(instruction.function))
          return PrintShownCall(instruction, *callee);
        return PrintCall(instruction, CFunctionName(instruction.function), 0);
      case Op::kCallCode:
        return PrintCallCode(instruction);
      case Op::kPart:
        parts_[instruction.result] = &instruction;
        return Line(result, " = ", first, ".p", instruction.field(), ";");
      case Op::kExtern:
        return PrintExtern(instruction);
      case Op::kPrimitive:
        return PrintRuntimeCall(instruction,
                                InfoOf(instruction.primitive).name);
      case Op::kRuntime:
        return PrintRuntimeCall(instruction, instruction.function.str());
      case Op::kAllocate:
        return PrintRuntimeCall(instruction,
                                first.empty() ? "new" : "initialize");
      case Op::kDeallocate:
        return PrintRuntimeCall(instruction, "free_sized");
      case Op::kIsUnique:
      case Op::kUncount:
        return PrintRuntimeCall(instruction, NameOf(instruction.op));
      case Op::kDup:
      case Op::kDrop:
        return PrintRuntimeCall(
            instruction, absl::StrCat(NameOf(instruction.op),
                                      counts_by_call_ ? "_by_call" : ""));
      case Op::kLoad:
        return Line(result, " = ", Field(instruction, instruction.result), ";");
      case Op::kLoadElement:
        return Line(result, " = ", Element(instruction, instruction.result),
                    ";");
      case Op::kStore:
        return Line(Field(instruction, instruction.arguments[1]), " = ",
                    names_[instruction.arguments[1]], ";");
      case Op::kStoreElement:
        return Line(Element(instruction, instruction.arguments[2]), " = ",
                    names_[instruction.arguments[2]], ";");
      case Op::kTag:
        return Line(result, " = ", first, "->head.tag;");
      case Op::kJump:
        return PrintJump(instruction);
      case Op::kSwitch:
        return PrintSwitch(instruction);
      case Op::kReturn:
        return PrintReturn(instruction);
      case Op::kUnreachable:
        return Line("DAWN_UNREACHABLE();");
      default:
        FailInternally(absl::StrCat("`", NameOf(instruction.op), "` has no C"));
    }
  }

  // The place that a load or a store of `value` names.
  std::string Field(const Instruction& access, Var value) const {
    return absl::StrCat(names_[access.arguments[0]], "->",
                        CPlace(LayoutOf(value), access.numbers[0]));
  }

  std::string Element(const Instruction& access, Var value) const {
    std::string text = absl::StrCat(
        access.numbers.empty() ? "DAWN_ELEMENT(" : "DAWN_PART(",
        dawn::Print(LayoutOf(value)), ", ", names_[access.arguments[0]], ", ",
        names_[access.arguments[1]]);
    for (int64_t number : access.numbers) absl::StrAppend(&text, ", ", number);
    return text + ")";
  }

  // The instruction's numbers follow its arguments.
  void PrintRuntimeCall(const Instruction& call, absl::string_view name) {
    bool has_both = !call.arguments.empty() && !call.numbers.empty();
    Line(call.result == kNoVar ? "" : names_[call.result] + " = ", "dawn_",
         name, "(", Arguments(call), has_both ? ", " : "",
         absl::StrJoin(call.numbers, ", "), ");");
  }

  void PrintCall(const Instruction& call, const std::string& callee,
                 size_t first_argument) {
    const std::string& result = names_[call.result];
    std::string others = rows_.StaticFor(LayoutOf(call.result));
    Line(result, others.empty() ? "" : ".p0", " = ", callee, "(",
         Arguments(call, first_argument), ");");
    if (others.empty()) return;
    for (size_t i = 1; i < PartsOf(LayoutOf(call.result)).size(); ++i)
      Line(result, ".p", i, " = ", others, ".p", i, ";");
  }

  void PrintCallCode(const Instruction& call) {
    std::string types = absl::StrJoin(
        std::span(call.arguments).subspan(1), ", ",
        [&](std::string* out, Var var) { *out += CType(LayoutOf(var)); });
    PrintCall(
        call,
        absl::StrCat("((", rows_.ResultTypeOf(LayoutOf(call.result)), " (*)(",
                     types, "))", names_[call.arguments[0]], ")"),
        1);
  }

  // The row of which these are the parts in order, or kNoVar.
  Var WholeRow(const Vars& parts) const {
    if (parts_[parts[0]] == nullptr) return kNoVar;
    Var row = parts_[parts[0]]->arguments[0];
    for (int i = 0; i < parts.size(); ++i) {
      const Instruction* part = parts_[parts[i]];
      if (part == nullptr || part->arguments[0] != row || part->field() != i)
        return kNoVar;
    }
    return LayoutOf(row) == function_.result ? row : kNoVar;
  }

  void PrintReturn(const Instruction& exit) {
    const Vars& parts = exit.arguments;
    std::string others = rows_.StaticFor(function_.result);
    if (parts.size() == 1 || !others.empty()) {
      for (size_t i = 1; i < parts.size(); ++i)
        Line(others, ".p", i, " = ", names_[parts[i]], ";");
      return Return(names_[parts[0]]);
    }
    // Only a struct that is passed on whole lets its call be a tail call. In
    // pieces, the struct may be another piece's.
    if (Var row = WholeRow(parts); row != kNoVar && !has_frame())
      return Return(names_[row]);
    std::string members;
    for (size_t i = 0; i < parts.size(); ++i)
      absl::StrAppend(&members, i == 0 ? ".p" : ", .p", i, " = ",
                      names_[parts[i]]);
    Return(
        absl::StrCat("(", rows_.TypeOf(function_.result), "){", members, "}"));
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
  UnitContext& unit_;
  StaticData& data_;
  RowTypes& rows_;
  std::string& out_;
  std::vector<std::string> names_;
  absl::flat_hash_map<Var, Rotation> rotations_;
  // For each variable: the PART that defines it, or null.
  std::vector<const Instruction*> parts_;
  // For each variable. Empty unless the function is printed in pieces, or for a
  // debugger.
  std::vector<bool> is_in_frame_;
  const char* frame_ = "frame->";
  // Null, and empty, unless it is printed for a debugger.
  const DebugFrame* shown_ = nullptr;
  std::vector<DebugFrame::Stretch> stretches_;
  // For each block. Empty unless the others' calls are to be marked.
  std::vector<bool> is_usual_;
  // In the block that is being printed.
  bool counts_by_call_ = false;
  int saved_count_ = 0;
};

RowPassing RowPassingOn(CTarget target) {
  if (target == CTarget::kNative) return RowPassing::kAsStruct;
  return target == CTarget::kWasm ? RowPassing::kThroughStatic
                                  : RowPassing::kThroughGlobal;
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
                      const DebugInfo* debug, CTarget target) {
  std::set<Symbol> named;
  UnitContext unit{debug, RowTypes(RowPassingOn(target))};
  if (debug != nullptr) unit.types.emplace(debug->type_bodies());
  std::string bodies =
      std::ranges::any_of(functions, CountsByCall) ? kCountingByCall : "";
  for (const Function* function : functions) {
    NotePosition(function->location);
    named.insert(function->name);
    ForEachReference(*function, [&](Symbol name, bool) { named.insert(name); });
    std::string heading =
        Heading(*function, shared.contains(function->name), unit);
    bool is_long = function->InstructionCount() > kLargestOptimized;
    FunctionPrinter printer(*function, unit, bodies);
    bodies += "\n";
    if (unit.FrameOf(function->name) != nullptr) {
      printer.PrintForDebugger(heading);
    } else if (is_long && debug == nullptr) {
      printer.PrintInPieces(heading);
    } else {
      // However long it is, a debugger and a backtrace must see one function.
      absl::StrAppend(&bodies, is_long ? kUnoptimized : "",
                      debug != nullptr ? debug->Start(*function) : "", heading,
                      " {\n");
      printer.PrintBody(target != CTarget::kNative);
    }
    bodies += "}\n";
    if (function->role == Role::kMain)
      absl::StrAppend(&bodies, "\n", debug != nullptr ? debug->Globals() : "",
                      PrintMain(*function));
  }
  absl::flat_hash_set<Symbol> slow_paths = FindSlowPaths(functions);
  std::string prototypes;
  for (Symbol name : named) {
    std::string heading =
        (slow_paths.contains(name) ? "DAWN_OUT_OF_LINE " : "") +
        Heading(*program.Find(name), shared.contains(name), unit);
    absl::StrAppend(
        &prototypes,
        debug != nullptr ? debug->Prototype(name, heading) : heading, ";\n");
  }
  return absl::StrCat(unit.rows.definitions(),
                      unit.types ? unit.types->definitions() : "", prototypes,
                      "\n", unit.data.definitions(), bodies);
}

}  // namespace dawn
