#include <utility>
#include <vector>

#include "passes/optimize/steps/analyses.h"
#include "passes/optimize/steps/steps.h"

namespace dawn {
namespace {

// Such a read is safe wherever the record is, with no test of its tag.
bool ReadsRecord(const Instruction& instruction) {
  return instruction.Is(Op::kField) && instruction.shape->is_only;
}

class FieldHoister {
 public:
  explicit FieldHoister(Function& function)
      : function_(function), reads_(function.variables.size()) {}

  bool Run() {
    if (!ChooseReads()) return false;
    bool changed = false;
    for (Block& block : function_.blocks) changed |= Rewrite(block);
    return changed;
  }

 private:
  // The records of which a field, or a field of a field, may be updated.
  std::vector<bool> FindUpdated() const {
    std::vector<const Instruction*> definitions = FindDefinitions(function_);
    std::vector<bool> is_updated(function_.variables.size());
    for (const Block& block : function_.blocks) {
      for (const Instruction& instruction : block.instructions) {
        if (!MayUpdateArguments(instruction)) continue;
        for (Var argument : instruction.arguments) {
          if (!IsObject(function_.variables[argument])) continue;
          for (const Instruction* read = definitions[argument];
               read != nullptr && read->Is(Op::kField);
               read = definitions[read->arguments[0]])
            is_updated[read->arguments[0]] = true;
        }
      }
    }
    return is_updated;
  }

  // Fills `reads_`, and says whether it holds any.
  bool ChooseReads() {
    // Only a record that is never used whole dies at its last read.
    std::vector<bool> is_chosen = FindUpdated();
    std::vector<int> read_counts(function_.variables.size());
    for (const Block& block : function_.blocks) {
      for (const Instruction& instruction : block.instructions) {
        if (ReadsRecord(instruction)) {
          ++read_counts[instruction.arguments[0]];
          continue;
        }
        for (Var argument : instruction.arguments) is_chosen[argument] = false;
      }
    }
    std::vector<bool> is_unsafe = FindUnsafeToRead(function_);
    bool has_any = false;
    for (const Block& block : function_.blocks) {
      for (const Instruction& instruction : block.instructions) {
        if (!ReadsRecord(instruction)) continue;
        Var record = instruction.arguments[0];
        if (!is_chosen[record] || is_unsafe[record] || read_counts[record] < 2)
          continue;
        reads_[record].push_back(instruction);
        has_any = true;
      }
    }
    return has_any;
  }

  // Appends the reads of a variable that has just been defined, and theirs.
  void AddReads(Var defined, std::vector<Instruction>& instructions) const {
    if (defined == kNoVar) return;
    for (const Instruction& read : reads_[defined]) {
      instructions.push_back(read);
      AddReads(read.result, instructions);
    }
  }

  bool Rewrite(Block& block) const {
    std::vector<Instruction> instructions;
    for (Var parameter : block.parameters) AddReads(parameter, instructions);
    // The reads may be where they belong already.
    bool changed = false;
    for (size_t i = 0; i < block.instructions.size(); ++i) {
      Instruction& instruction = block.instructions[i];
      Var result = instruction.result;
      if (!instruction.Is(Op::kField) ||
          reads_[instruction.arguments[0]].empty()) {
        instructions.push_back(std::move(instruction));
        AddReads(result, instructions);
      }
      changed |= i >= instructions.size() || instructions[i].result != result;
    }
    block.instructions = std::move(instructions);
    return changed;
  }

  Function& function_;
  // For each record, the reads that move to its definition.
  std::vector<std::vector<Instruction>> reads_;
};

}  // namespace

bool HoistFields(Function& function) { return FieldHoister(function).Run(); }

}  // namespace dawn
