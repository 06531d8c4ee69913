#include "passes/layout/tail_cycles.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/algorithm/container.h"
#include "ir-schema/core/control_flow.h"
#include "passes/lib/core/components.h"
#include "passes/lib/core/core_builder.h"

namespace dawn {
namespace {

using Edges = std::vector<std::vector<int>>;
using Numbers = absl::flat_hash_map<Symbol, int>;

Numbers Numbered(const std::vector<Symbol>& names) {
  Numbers numbers;
  for (Symbol name : names) numbers.emplace(name, numbers.size());
  return numbers;
}

// The number of the function that the block ends by calling, or -1.
int TailCallee(const Function& function, const Block& block,
               const Numbers& among) {
  if (block.instructions.size() < 2) return -1;
  size_t index = block.instructions.size() - 2;
  const Instruction& call = block.instructions[index];
  auto found = among.find(call.function);
  return call.Is(Op::kCall) && found != among.end() &&
                 function.variables[call.result] == function.result &&
                 IsInTailPosition(function, block, index)
             ? found->second
             : -1;
}

// The strongly connected components of two or more.
std::vector<std::vector<Symbol>> FindCycles(const std::vector<Symbol>& clones,
                                            const CoreModule& program) {
  Numbers numbers = Numbered(clones);
  Edges callees(clones.size());
  for (int caller = 0; caller < clones.size(); ++caller) {
    const Function& function = *program.Find(clones[caller]);
    for (const Block& block : function.blocks) {
      if (int callee = TailCallee(function, block, numbers); callee >= 0) {
        callees[caller].push_back(callee);
      }
    }
  }
  std::vector<std::vector<Symbol>> cycles;
  for (const std::vector<int>& members : FindComponents(callees)) {
    if (members.size() < 2) continue;
    cycles.emplace_back();
    for (int member : members) cycles.back().push_back(clones[member]);
  }
  return cycles;
}

class Merger {
 public:
  Merger(const std::vector<Symbol>& cycle, CoreModule& program)
      : numbers_(Numbered(cycle)),
        merged_(
            program.Add(DerivedFrom(*program.Find(cycle[0]), Derivation::kClone,
                                    Suffixed(cycle[0], "$cycle")))),
        build_(merged_) {
    for (Symbol name : cycle)
      members_.push_back(&program.functions()[program.IndexOf(name)]);
  }

  void Run() {
    merged_.origin.Add(Derivation::kMerged);
    merged_.attributes.cannot_fail = members_[0]->attributes.cannot_fail;
    build_.set_line(merged_.location.line);
    Instruction choice{
        .op = Op::kSwitch,
        .arguments = {build_.AddParameter(kEntryBlock, Layout::kInt)}};
    for (const Function* member : members_) ShareParameters(*member);
    for (int i = 0; i < members_.size(); ++i) {
      choice.targets.push_back(AddBody(i));
      if (i > 0) choice.numbers.push_back(i - 1);
    }
    build_.MoveTo(kEntryBlock);
    build_.Add(std::move(choice));
    Compact(merged_);
    for (int i = 0; i < members_.size(); ++i) Forward(i);
  }

 private:
  // A member's nth parameter of a layout is the merged function's nth.
  void ShareParameters(const Function& member) {
    std::map<Layout, size_t> counts;
    std::vector<size_t>& places = places_.emplace_back();
    for (Var parameter : member.parameters()) {
      Layout layout = member.variables[parameter];
      std::vector<size_t>& shared = places_by_layout_[layout];
      if (counts[layout] == shared.size()) {
        shared.push_back(merged_.parameters().size());
        build_.AddParameter(kEntryBlock, layout);
      }
      places.push_back(shared[counts[layout]++]);
    }
  }

  // The merged function's arguments, for a call of a member.
  Vars ArgumentsFor(int member, const Vars& given, CoreBuilder& build) const {
    Vars arguments(merged_.parameters().size(), kNoVar);
    arguments[0] = build.Load(IntConstant(member));
    for (size_t i = 0; i < given.size(); ++i)
      arguments[places_[member][i]] = given[i];
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (arguments[i] == kNoVar)
        arguments[i] =
            build.Undefined(merged_.variables[merged_.parameters()[i]]);
    }
    return arguments;
  }

  // Copies a member's blocks, and gives a block that enters them.
  BlockId AddBody(int index) {
    const Function& member = *members_[index];
    auto first_var = static_cast<Var>(merged_.variables.size());
    auto first_block = static_cast<BlockId>(merged_.blocks.size());
    absl::c_copy(member.variables, std::back_inserter(merged_.variables));
    for (auto [var, name] : member.names)
      merged_.names.emplace_back(Shifted(var, first_var), name);
    for (const Block& block : member.blocks) {
      build_.MoveTo(merged_.NewBlock());
      for (Var parameter : block.parameters)
        merged_.blocks.back().parameters.push_back(
            Shifted(parameter, first_var));
      int callee = TailCallee(member, block, numbers_);
      for (size_t i = 0; i < block.instructions.size(); ++i) {
        Instruction copy = block.instructions[i];
        if (copy.result != kNoVar)
          copy.result = Shifted(copy.result, first_var);
        for (Var& argument : copy.arguments)
          argument = Shifted(argument, first_var);
        for (BlockId& target : copy.targets)
          target = Shifted(target, first_block);
        if (callee >= 0 && i + 2 == block.instructions.size()) {
          copy.function = merged_.name;
          copy.arguments = ArgumentsFor(callee, copy.arguments, build_);
        }
        build_.Add(std::move(copy));
      }
    }
    Vars arguments;
    for (size_t place : places_[index])
      arguments.push_back(merged_.parameters()[place]);
    build_.MoveTo(merged_.NewBlock());
    build_.Jump(first_block, arguments);
    return build_.block();
  }

  // Leaves the member only a call of the merged function.
  void Forward(int index) {
    Function& member = *members_[index];
    CoreBuilder build(member);
    build.set_line(member.location.line);
    build.Reopen(kEntryBlock);
    build.Return(build.Call(merged_.name, merged_.result,
                            ArgumentsFor(index, member.parameters(), build)));
    Compact(member);
  }

  Numbers numbers_;
  Function& merged_;
  CoreBuilder build_;
  std::vector<Function*> members_;
  // Among the merged function's parameters: each member's, and each layout's.
  std::vector<std::vector<size_t>> places_;
  std::map<Layout, std::vector<size_t>> places_by_layout_;
};

}  // namespace

void MergeTailCycles(const std::vector<Symbol>& clones, CoreModule& program) {
  if (clones.size() < 2) return;
  for (const std::vector<Symbol>& cycle : FindCycles(clones, program))
    Merger(cycle, program).Run();
}

}  // namespace dawn
