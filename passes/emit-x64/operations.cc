#include "passes/emit-x64/operations.h"

#include <algorithm>
#include <vector>

#include "ir-schema/base/enum_names.h"
#include "passes/emit-x64/inline_operations.h"

namespace dawn {
namespace {

// The rows by each kind of key, as every instruction is looked up often.
struct Index {
  Index() {
    for (auto table :
         {NumberOperations(), ObjectOperations(), SequenceOperations()}) {
      for (const InlineOperation& row : table) by_name[Symbol(row.name)] = &row;
    }
    for (const PrimitiveInfo& info : AllPrimitives())
      by_primitive.push_back(Find(Symbol(info.name)));
    for (const EnumEntry& entry : EntriesOf<Op>()) {
      by_op.resize(std::max<size_t>(by_op.size(), entry.number + 1));
      by_op[entry.number] = Find(Symbol(entry.name));
    }
  }

  const InlineOperation* Find(Symbol name) const {
    auto found = by_name.find(name);
    return found == by_name.end() ? nullptr : found->second;
  }

  absl::flat_hash_map<Symbol, const InlineOperation*> by_name;
  std::vector<const InlineOperation*> by_primitive;
  std::vector<const InlineOperation*> by_op;
};

}  // namespace

const InlineOperation* FindInline(const Instruction& instruction) {
  static const Index* const kIndex = new Index;
  if (instruction.Is(Op::kRuntime)) return kIndex->Find(instruction.function);
  if (instruction.Is(Op::kPrimitive))
    return kIndex->by_primitive[static_cast<int>(instruction.primitive)];
  return kIndex->by_op[static_cast<int>(instruction.op)];
}

bool IsCall(const Instruction& instruction) {
  if (instruction.Is(Op::kPrimitive) || instruction.Is(Op::kRuntime))
    return FindInline(instruction) == nullptr;
  return instruction.Is(Op::kCall) || instruction.Is(Op::kCallCode) ||
         instruction.Is(Op::kExtern);
}

bool IsTest(const Instruction& instruction) {
  const InlineOperation* row = FindInline(instruction);
  return row != nullptr && row->test != nullptr;
}

}  // namespace dawn
