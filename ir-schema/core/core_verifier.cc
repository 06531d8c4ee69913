#include <algorithm>
#include <span>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "ir-schema/core/control_flow.h"
#include "ir-schema/core/core.h"
#include "ir-schema/core/fault_place.h"
#include "ir-schema/core/memory_verifier.h"
#include "ir-schema/core/method_size.h"
#include "ir-schema/core/ownership_verifier.h"
#include "ir-schema/core/references.h"
#include "ir-schema/core/row_verifier.h"
#include "ir-schema/core/shape_verifier.h"
#include "ir-schema/core/signatures.h"
#include "ir-schema/core/summary.h"
#include "ir-schema/java/java.h"

namespace dawn {
namespace {

bool IsAllowed(Op op, Stage stage) { return RuleOf(op).stages.Contains(stage); }

// Each check gives the rule that is broken, or null.
using Problem = const char*;

enum class Depth { kForm, kValues };

class Verifier {
 public:
  Verifier(const Signatures& program, Stage stage, Depth depth)
      : program_(program), stage_(stage), depth_(depth) {}

  absl::Status Verify(const Function& function) {
    function_ = &function;
    if (Problem problem = CheckOutline()) return Failure(problem);
    if (Problem problem = CheckDeclarations()) return Failure(problem);
    for (BlockId id = kEntryBlock; id < function.blocks.size(); ++id)
      RETURN_IF_ERROR(CheckBlock(id));
    if (HasPassed(stage_, Stage::kFlatten))
      RETURN_IF_ERROR(VerifyRows(function));
    ControlFlow flow(function);
    RETURN_IF_ERROR(CheckDefinitions(function, flow));
    if (depth_ == Depth::kForm || HasPassed(stage_, Stage::kRepresent))
      return absl::OkStatus();
    RETURN_IF_ERROR(VerifyShapes(function, flow, program_, stage_));
    if (!HasPassed(stage_, Stage::kOwn)) return absl::OkStatus();
    return VerifyOwnership(function, flow, program_);
  }

 private:
  absl::Status CheckBlock(BlockId id) {
    const Block& block = function_->blocks[id];
    for (size_t i = 0; i < block.instructions.size(); ++i) {
      const Instruction& instruction = block.instructions[i];
      Problem problem = Check(instruction);
      if (problem == nullptr) problem = CheckGuarantees(instruction);
      if (problem != nullptr) return FaultAt(instruction, id, problem);
    }
    return absl::OkStatus();
  }

  absl::Status CheckDefinitions(const Function& function,
                                const ControlFlow& flow) {
    RETURN_IF_ERROR(CheckTryEntries(function, flow));
    defined_in_.assign(function.variables.size(), kNoBlock);
    for (BlockId id : flow.order()) {
      const Block& block = function.blocks[id];
      for (Var parameter : block.parameters)
        RETURN_IF_ERROR(Define(parameter, id));
      for (const Instruction& instruction : block.instructions) {
        for (Var argument : instruction.arguments) {
          if (defined_in_[argument] < 0 ||
              !flow.Dominates(defined_in_[argument], id))
            return Failure("%", argument, " is used in b", id,
                           ", where it may be undefined");
        }
        if (instruction.result != kNoVar)
          RETURN_IF_ERROR(Define(instruction.result, id));
      }
      if (stage_ == Stage::kLoops && EndsInSelfTailCall(function, block))
        return Failure("`call` in b", id, " is a self tail call");
    }
    return absl::OkStatus();
  }

  static absl::Status CheckTryEntries(const Function& function,
                                      const ControlFlow& flow) {
    for (BlockId id : flow.order()) {
      const Instruction& last = function.blocks[id].terminator();
      if (!last.Is(Op::kTry)) continue;
      for (BlockId target : last.targets) {
        if (flow.predecessors(target).size() != 1)
          return Failure("`try` in b", id, " has a target, b", target,
                         ", with another way in");
      }
    }
    return absl::OkStatus();
  }

  absl::Status Define(Var var, BlockId block) {
    if (defined_in_[var] >= 0) return Failure("%", var, " is defined twice");
    defined_in_[var] = block;
    return absl::OkStatus();
  }

  bool AreValid(std::span<const Layout> layouts) const {
    return std::all_of(layouts.begin(), layouts.end(), [&](Layout layout) {
      return ParameterCount(layout) <= function_->type_parameter_count;
    });
  }

  Problem CheckOutline() const {
    if (HasPassed(stage_, Stage::kLayout) &&
        function_->type_parameter_count != 0)
      return "it has type parameters after `layout`";
    if (!AreValid(function_->variables) || !AreValid({&function_->result, 1}))
      return "a layout is out of range";
    if (function_->role != Role::kOrdinary && !function_->parameters().empty())
      return "its role allows no parameters";
    for (const Block& block : function_->blocks) {
      if (block.instructions.empty()) return "a block is empty";
      for (const Instruction& instruction : block.instructions) {
        if (IsTerminator(instruction.op) !=
            (&instruction == &block.terminator()))
          return "a block must end at its one terminator";
      }
    }
    return nullptr;
  }

  Problem CheckDeclarations() const {
    const Function& function = *function_;
    if ((!function.borrowed.empty() || !function.borrowed_in_blocks.empty()) &&
        !HasPassed(stage_, Stage::kOwn))
      return "it borrows a parameter before `own`";
    int previous = -1;
    for (int position : function.borrowed) {
      if (position <= std::exchange(previous, position) ||
          position >= function.parameters().size() ||
          function.variables[function.parameters()[position]] != Layout::kRef)
        return "it borrows a parameter that is no reference";
    }
    if (!BorrowsOnlyParameters(function))
      return "what it borrows in its blocks is not, in order, their parameters "
             "that are references";
    if (HasPassed(stage_, Stage::kSplit) && !FitsMethod(function))
      return "it is too large for a JVM method, after `split`";
    return nullptr;
  }

  static bool BorrowsOnlyParameters(const Function& function) {
    const std::vector<Var>& borrowed = function.borrowed_in_blocks;
    if (borrowed.empty()) return true;
    std::vector<bool> may_be_borrowed(function.variables.size());
    for (const Block& block : std::span(function.blocks).subspan(1)) {
      for (Var var : block.parameters)
        may_be_borrowed[var] = function.variables[var] == Layout::kRef;
    }
    return std::ranges::is_sorted(borrowed) &&
           std::ranges::all_of(
               borrowed, [&](Var var) -> bool { return may_be_borrowed[var]; });
  }

  // What a well-formed instruction may still not do.
  Problem CheckGuarantees(const Instruction& instruction) const {
    // Only the optimiser relies on this, and what it adds never fails.
    if (!function_->attributes.cannot_fail ||
        HasPassed(stage_, Stage::kOptimize))
      return nullptr;
    const CoreSignature* callee = instruction.Is(Op::kCall)
                                      ? program_.Find(instruction.function)
                                      : nullptr;
    return MayFailItself(instruction) ||
                   (callee != nullptr && !callee->cannot_fail)
               ? "may fail, in a function that is `cannot_fail`"
               : nullptr;
  }

  Layouts LayoutsOf(const Vars& vars) const {
    Layouts layouts;
    for (Var var : vars) layouts.push_back(function_->variables[var]);
    return layouts;
  }

  // With no `result`, the instruction must have none.
  Problem Expect(const Instruction& instruction, const Layouts& arguments,
                 std::optional<Layout> result) const {
    if (LayoutsOf(instruction.arguments) != arguments)
      return "has arguments of the wrong number or layout";
    bool fits = result ? instruction.result != kNoVar &&
                             function_->variables[instruction.result] == *result
                       : instruction.result == kNoVar;
    return fits ? nullptr : "has the wrong result";
  }

  Problem Check(const Instruction& instruction) {
    if (!IsAllowed(instruction.op, stage_))
      return "may not appear at this stage";
    if (!AreValid(instruction.layouts) ||
        (instruction.shape != nullptr && !AreValid(instruction.shape->fields)))
      return "has a layout out of range";
    if (instruction.shape != nullptr && !IsVariant(instruction.shape))
      return "has a shape that is no variant of its layout";
    if (IsTerminator(instruction.op)) return CheckTerminator(instruction);
    if (!instruction.targets.empty()) return "cannot have targets";
    if (IsMemoryOperation(instruction.op))
      return CheckMemoryOperation(instruction, *function_);
    Layouts given = LayoutsOf(instruction.arguments);
    switch (instruction.op) {
      case Op::kConstant:
        if (!HasKnownCode(instruction.constant))
          return "names a function that does not exist";
        return Expect(instruction, {}, instruction.constant->layout);
      case Op::kUndefined:
        return instruction.result != kNoVar && instruction.arguments.empty()
                   ? nullptr
                   : "has arguments, or no result";
      case Op::kPrimitive:
        return CheckPrimitive(instruction);
      case Op::kJava:
        return CheckJava(instruction);
      case Op::kExtern:
        return instruction.result == kNoVar ? "has no result" : nullptr;
      case Op::kImport:
        return Expect(instruction, {}, Layout::kRef);
      case Op::kExport:
        return Expect(instruction, {Layout::kRef}, Layout::kByte);
      case Op::kConstruct:
        return Expect(instruction, instruction.shape->fields,
                      instruction.shape->layout);
      case Op::kElement:
      case Op::kField:
        if (instruction.numbers.size() != 1 || !NamesFields(instruction))
          return "names no field";
        return Expect(instruction,
                      instruction.Is(Op::kField)
                          ? Layouts{instruction.shape->layout}
                          : Layouts{Layout::kRef, Layout::kInt},
                      instruction.shape->fields[instruction.field()]);
      case Op::kPart:
        return CheckPart(instruction, given);
      case Op::kTag:
        return Expect(
            instruction,
            {given.size() == 1 && IsValue(given[0]) ? given[0] : Layout::kRef},
            Layout::kInt);
      case Op::kArray:
        return given.empty()
                   ? "is empty"
                   : Expect(instruction, Layouts(given.size(), given[0]),
                            Layout::kRef);
      case Op::kApply:
      case Op::kCallCode:
        return instruction.result != kNoVar && !given.empty() &&
                       given[0] == (instruction.Is(Op::kApply) ? Layout::kRef
                                                               : Layout::kCode)
                   ? nullptr
                   : "has no callee or no result";
      case Op::kDup:
      case Op::kDrop:
      case Op::kFree:
        return Expect(instruction, {Layout::kRef}, std::nullopt);
      case Op::kRelease:
        if (instruction.result != kNoVar &&
            function_->variables[instruction.result] != Layout::kRef)
          return "has the wrong result";
        return NamesFields(instruction) && given == Layouts{Layout::kRef}
                   ? nullptr
                   : "names no object or no field";
      case Op::kReuse: {
        Layouts expected = instruction.shape->fields;
        expected.insert(expected.begin(), Layout::kRef);
        return Expect(instruction, expected, Layout::kRef);
      }
      default:
        return instruction.result == kNoVar ? "has no result"
                                            : CheckCallee(instruction);
    }
  }

  Problem CheckPart(const Instruction& part, const Layouts& given) const {
    if (given.size() != 1 || !IsRow(given[0])) return "takes no row";
    Layouts parts = PartsOf(given[0]);
    if (part.numbers.size() != 1 || part.numbers[0] < 0 ||
        part.numbers[0] >= std::ssize(parts))
      return "names no part";
    return Expect(part, given, parts[part.field()]);
  }

  // What stands for a layout among the arguments of an instruction.
  Layouts Spread(Layout layout) const {
    return HasPassed(stage_, Stage::kFlatten) && IsRow(layout)
               ? PartsOf(layout)
               : Layouts{layout};
  }

  static bool NamesFields(const Instruction& instruction) {
    return std::all_of(instruction.numbers.begin(), instruction.numbers.end(),
                       [&](int64_t field) {
                         return field >= 0 &&
                                field < instruction.shape->fields.size();
                       });
  }

  bool HasKnownCode(Constant constant) {
    if (!constant->has_code || !checked_constants_.insert(constant).second)
      return true;
    if (constant->kind == ConstantKind::kCode)
      return program_.Find(constant->text) != nullptr;
    return std::all_of(constant->elements.begin(), constant->elements.end(),
                       [&](Constant element) { return HasKnownCode(element); });
  }

  Problem CheckPrimitive(const Instruction& instruction) const {
    const PrimitiveInfo& info = InfoOf(instruction.primitive);
    if (!info.lifetime.Contains(stage_))
      return "is one that may not appear at this stage";
    if (info.is_generic && HasPassed(stage_, Stage::kRepresent))
      return "has a type argument after `represent`";
    if (instruction.layouts.size() != (info.is_generic ? 1 : 0))
      return "has the wrong number of type arguments";
    Layouts expected;
    for (const PrimitiveParameter& parameter : info.parameters) {
      Layouts parts = Spread(LayoutOf(parameter.type, instruction.layouts));
      expected.insert(expected.end(), parts.begin(), parts.end());
    }
    return Expect(instruction, expected,
                  LayoutOf(info.result, instruction.layouts));
  }

  Problem CheckJava(const Instruction& instruction) const {
    std::optional<JavaStep> step = JavaStep::Parse(instruction.function);
    if (!step) return "names no step into Java";
    JavaSignature operands = step->Operands();
    Layouts expected;
    for (const std::string& type : operands.parameters)
      expected.push_back(LayoutOfJava(type));
    return Expect(instruction, expected, LayoutOfJava(operands.result));
  }

  bool TargetTakes(const Instruction& attempt, int target,
                   Layout layout) const {
    const Block& block = function_->blocks[attempt.targets[target]];
    return LayoutsOf(block.parameters) == Layouts{layout};
  }

  // For CALL, LAMBDA, CODE and TRY.
  Problem CheckCallee(const Instruction& instruction) const {
    const CoreSignature* callee = program_.Find(instruction.function);
    if (callee == nullptr)
      return !HasPassed(stage_, Stage::kLink)
                 ? nullptr
                 : "names a function that does not exist";
    if (instruction.layouts.size() != callee->type_parameter_count)
      return "has the wrong number of type arguments";
    if (instruction.Is(Op::kCode))
      return Expect(instruction, {}, Layout::kCode);
    auto instantiate = [&](Layout layout) {
      return ParameterCount(layout) <= callee->type_parameter_count
                 ? Instantiate(layout, instruction.layouts)
                 : layout;
    };
    Layouts expected;
    for (Layout parameter : callee->parameters)
      expected.push_back(instantiate(parameter));
    if (instruction.Is(Op::kCall))
      return Expect(instruction, expected, instantiate(callee->result));
    if (instruction.Is(Op::kTry))
      return TargetTakes(instruction, 0, instantiate(callee->result))
                 ? Expect(instruction, expected, std::nullopt)
                 : "has a first target that does not take the callee's result";
    expected.resize(std::min(expected.size(), instruction.arguments.size()));
    return Expect(instruction, expected, Layout::kRef);
  }

  Problem CheckTerminator(const Instruction& instruction) const {
    const auto& targets = instruction.targets;
    auto targets_take = [&](size_t count) {
      return std::all_of(targets.begin(), targets.end(), [&](BlockId target) {
        return function_->blocks[target].parameters.size() == count;
      });
    };
    switch (instruction.op) {
      case Op::kJump:
        return targets.size() != 1
                   ? "needs one target"
                   : Expect(instruction,
                            LayoutsOf(function_->blocks[targets[0]].parameters),
                            std::nullopt);
      case Op::kSwitch:
        if (targets.size() != instruction.numbers.size() + 1 ||
            !targets_take(0))
          return "has the wrong targets";
        return Expect(
            instruction,
            {LayoutsOf(instruction.arguments) == Layouts{Layout::kByte}
                 ? Layout::kByte
                 : Layout::kInt},
            std::nullopt);
      case Op::kTry:
        if (targets.size() != 2 || !targets_take(1))
          return "has the wrong targets";
        return TargetTakes(instruction, 1, Layout::kRef)
                   ? CheckCallee(instruction)
                   : "has a second target that does not take a reference";
      default:
        break;
    }
    if (!targets.empty()) return "cannot have targets";
    if (instruction.Is(Op::kUnreachable))
      return Expect(instruction, {}, std::nullopt);
    return Expect(
        instruction,
        Spread(instruction.Is(Op::kReturn) ? function_->result : Layout::kRef),
        std::nullopt);
  }

  const Signatures& program_;
  Stage stage_;
  Depth depth_;
  const Function* function_ = nullptr;
  std::vector<BlockId> defined_in_;
  absl::flat_hash_set<Constant> checked_constants_;
};

absl::Status Blame(const Function& function, const absl::Status& status) {
  if (status.ok()) return status;
  std::string place = function.location.ToString();
  return Failure("invalid Core in ", function.name.str(),
                 place.empty() ? "" : " at ", place, ": ", status.message());
}

absl::Status VerifyModule(const CoreModule& module, Stage stage, Depth depth) {
  Signatures signatures(module);
  Verifier verifier(signatures, stage, depth);
  for (const Function& function : module.functions())
    RETURN_IF_ERROR(Blame(function, module.Find(function.name) == &function
                                        ? verifier.Verify(function)
                                        : Failure("its name is taken")));
  if (HasPassed(stage, Stage::kLink) && module.FindMain() == nullptr)
    return Failure("invalid Core: a linked program has no main");
  return absl::OkStatus();
}

}  // namespace

absl::Status VerifyForm(const CoreModule& module, Stage stage) {
  return VerifyModule(module, stage, Depth::kForm);
}

absl::Status Verify(const Function& function, const Signatures& program,
                    Stage stage) {
  return Blame(function,
               Verifier(program, stage, Depth::kValues).Verify(function));
}

absl::Status Verify(const CoreModule& module, Stage stage) {
  return VerifyModule(module, stage, Depth::kValues);
}

}  // namespace dawn
