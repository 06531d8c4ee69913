#include "passes/emit-jvm/shared_cells.h"

#include "passes/emit-jvm/primitives.h"

namespace dawn {
namespace {

constexpr char kSharedCellClass[] = "dawn/rt/SharedCell";

// Where each variable of a function gets its value.
class Origins {
 public:
  explicit Origins(const Function& function)
      : definitions_(function.variables.size()),
        inputs_(function.variables.size()) {
    for (const Block& block : function.blocks) {
      for (const Instruction& instruction : block.instructions)
        Note(function, instruction);
    }
  }

  // Whether the value is computed from what was read from the cell.
  bool ComesFrom(Var value, Var cell) const {
    std::vector<bool> is_seen(inputs_.size());
    for (std::vector<Var> pending = {value}; !pending.empty();) {
      Var var = pending.back();
      pending.pop_back();
      if (is_seen[var]) continue;
      is_seen[var] = true;
      const Instruction* definition = definitions_[var];
      if (definition != nullptr && definition->Is(Primitive::kCellGet) &&
          AreSame(definition->arguments[0], cell))
        return true;
      pending.insert(pending.end(), inputs_[var].begin(), inputs_[var].end());
    }
    return false;
  }

 private:
  void Note(const Function& function, const Instruction& instruction) {
    const Vars& arguments = instruction.arguments;
    if (instruction.result != kNoVar) {
      definitions_[instruction.result] = &instruction;
      inputs_[instruction.result] = arguments;
    }
    if (!instruction.Is(Op::kJump) && !instruction.Is(Op::kTry)) return;
    const Vars& parameters = function.blocks[instruction.targets[0]].parameters;
    for (size_t i = 0; i < arguments.size(); ++i)
      inputs_[parameters[instruction.Is(Op::kJump) ? i : 0]].push_back(
          arguments[i]);
  }

  // An arm may take its cell out of its closure more than once.
  bool AreSame(Var a, Var b) const {
    const Instruction* one = definitions_[a];
    const Instruction* other = definitions_[b];
    return a == b ||
           (one != nullptr && other != nullptr && one->Is(Op::kField) &&
            other->Is(Op::kField) && one->field() == other->field() &&
            AreSame(one->arguments[0], other->arguments[0]));
  }

  std::vector<const Instruction*> definitions_;
  std::vector<Vars> inputs_;
};

}  // namespace

bool WritesCells(const CoreModule& program) {
  for (const Function& function : program.functions()) {
    for (const Block& block : function.blocks) {
      for (const Instruction& instruction : block.instructions) {
        if (instruction.Is(Primitive::kCellSet)) return true;
      }
    }
  }
  return false;
}

bool IsCellPrimitive(const Instruction& instruction) {
  return instruction.Is(Primitive::kCellNew) ||
         instruction.Is(Primitive::kCellNewWatched) ||
         instruction.Is(Primitive::kCellGet) ||
         instruction.Is(Primitive::kCellSet);
}

std::string EmitSharedCellPrimitive(const Function& function,
                                    const Instruction& call, Assembler& code) {
  JavaStep method = RuntimeMethodFor(call.primitive, call.layouts).value();
  if (call.Is(Primitive::kCellSet)) {
    bool is_update =
        Origins(function).ComesFrom(call.arguments[1], call.arguments[0]);
    code.PushInt(is_update ? 1 : 0);
    method.signature.parameters.emplace_back("Z");
  }
  code.Invoke(kInvokeStatic, kSharedCellClass, method.name, method.signature);
  return method.signature.result;
}

void EmitCrossing(Assembler& code) {
  code.Invoke(kInvokeStatic, kSharedCellClass, "noteCrossing", {{}, "V"});
}

}  // namespace dawn
