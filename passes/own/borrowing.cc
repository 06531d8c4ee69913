#include "passes/own/borrowing.h"

#include "absl/container/flat_hash_set.h"
#include "passes/lib/core/call_graph.h"

namespace dawn {

Var ParentOf(const Instruction& instruction, const Function& function) {
  bool reads = instruction.Is(Op::kField) ||
               instruction.Is(Primitive::kArrayGet) ||
               instruction.Is(Primitive::kArrayLend);
  return reads && function.variables[instruction.result] == Layout::kRef
             ? instruction.arguments[0]
             : kNoVar;
}

Borrowing::Borrowing(const CoreModule& program)
    : program_(program), first_node_{0} {
  for (const Function& function : program.functions())
    first_node_.push_back(first_node_.back() + function.variables.size());
  demands_.resize(first_node_.back());
  flows_.resize(first_node_.back());
  is_lent_.resize(first_node_.back());
  int count = static_cast<int>(program.functions().size());
  for (int i = 0; i < count; ++i) AddDemands(i);
  while (!raised_.empty()) {
    size_t node = raised_.back();
    raised_.pop_back();
    for (const Flow& flow : flows_[node]) {
      if (!flow.only_if_updated || demands_[node] == kUpdated)
        Raise(flow.to, demands_[node]);
    }
  }
  CallGraph graph(program);
  for (int i = 0; i < count; ++i) FindLent(i, graph.is_value[i]);
}

void Borrowing::Raise(size_t node, Demand demand) {
  if (demands_[node] >= demand) return;
  demands_[node] = demand;
  raised_.push_back(node);
}

void Borrowing::AddDemands(int index) {
  const Function& function = program_.functions()[index];
  size_t base = first_node_[index];
  absl::flat_hash_set<Shape> built;
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (instruction.Is(Op::kConstruct) && !instruction.shape->is_closure())
        built.insert(instruction.shape);
    }
  }
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      // An object that is taken apart where its like is built may be reused.
      if (instruction.Is(Op::kField) && built.contains(instruction.shape))
        Raise(base + instruction.arguments[0], kUpdated);
      if (Var parent = ParentOf(instruction, function);
          parent != kNoVar && instruction.Is(Op::kField))
        flows_[base + instruction.result].push_back({base + parent, true});
      int callee = instruction.Is(Op::kCall)
                       ? program_.IndexOf(instruction.function)
                       : -1;
      for (size_t i = 0; i < instruction.arguments.size(); ++i) {
        size_t node = base + instruction.arguments[i];
        if (function.variables[instruction.arguments[i]] != Layout::kRef)
          continue;
        if (callee >= 0) {
          flows_[first_node_[callee] +
                 program_.functions()[callee].parameters()[i]]
              .push_back({node, false});
        } else if (instruction.Is(Op::kJump)) {
          flows_[base + function.blocks[instruction.targets[0]].parameters[i]]
              .push_back({node, false});
        } else if (Consumes(index, instruction, i)) {
          bool may_update =
              instruction.Is(Op::kCallCode) ||
              (instruction.Is(Op::kPrimitive) &&
               InfoOf(instruction.primitive).parameters[i].passing ==
                   Passing::kUpdated);
          Raise(node, may_update ? kUpdated : kKept);
        }
      }
    }
  }
}

// Starts from all that could be lent, and withdraws what turns out not to be.
void Borrowing::FindLent(int index, bool is_value) {
  const Function& function = program_.functions()[index];
  size_t base = first_node_[index];
  std::vector<Vars> dependents(function.variables.size());
  std::vector<Var> withdrawn;
  for (size_t i = 0; i < function.parameters().size(); ++i) {
    // A caller that has only a label cannot know better than core.proto's rule.
    Var parameter = function.parameters()[i];
    if (is_value ? i > 0 : demands_[base + parameter] != kNone)
      withdrawn.push_back(parameter);
  }
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (Var parent = ParentOf(instruction, function); parent != kNoVar) {
        dependents[parent].push_back(instruction.result);
      } else if (instruction.result != kNoVar &&
                 !instruction.Is(Op::kConstant)) {
        withdrawn.push_back(instruction.result);
      }
      for (size_t i = 0;
           instruction.Is(Op::kJump) && i < instruction.arguments.size(); ++i)
        dependents[instruction.arguments[i]].push_back(
            function.blocks[instruction.targets[0]].parameters[i]);
    }
  }
  for (size_t var = 0; var < function.variables.size(); ++var)
    is_lent_[base + var] = true;
  while (!withdrawn.empty()) {
    Var var = withdrawn.back();
    withdrawn.pop_back();
    if (!is_lent_[base + var]) continue;
    is_lent_[base + var] = false;
    withdrawn.insert(withdrawn.end(), dependents[var].begin(),
                     dependents[var].end());
  }
}

bool Borrowing::Consumes(int function, const Instruction& instruction,
                         size_t argument) const {
  switch (instruction.op) {
    case Op::kField:
    case Op::kTag:
    case Op::kExtern:
      return false;
    case Op::kPrimitive:
      return InfoOf(instruction.primitive).parameters[argument].passing !=
             Passing::kBorrowed;
    case Op::kCallCode:
      return argument > 1;
    case Op::kJump:
      return !IsLent(function, program_.functions()[function]
                                   .blocks[instruction.targets[0]]
                                   .parameters[argument]);
    case Op::kCall: {
      int callee = program_.IndexOf(instruction.function);
      return !IsLent(callee,
                     program_.functions()[callee].parameters()[argument]);
    }
    default:
      return true;
  }
}

}  // namespace dawn
