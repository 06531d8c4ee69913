#include "ir-schema/core/summary.h"

#include <algorithm>
#include <utility>

#include "ir-schema/core/references.h"
#include "ir-schema/core/suspension.h"

namespace dawn {
namespace {

template <typename List>
void KeepEachOnce(List& list) {
  std::sort(list.begin(), list.end());
  list.erase(std::unique(list.begin(), list.end()), list.end());
}

Facts FactsOf(const Function& function, const Signatures& program) {
  Facts facts{.parts_guard = function.attributes.parts_guard,
              .parts_suspend = function.attributes.parts_suspend,
              .parameter_uses = FindParameterUses(function, program)};
  auto note = [&](Symbol name, std::vector<int>& list) {
    if (int index = program.IndexOf(name); index >= 0) list.push_back(index);
  };
  ForEachReference(function, [&](Symbol name, bool is_call) {
    if (!is_call) note(name, facts.labels);
  });
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (instruction.Is(Op::kCall)) note(instruction.function, facts.calls);
      if (instruction.Is(Op::kTry)) note(instruction.function, facts.tries);
      if (instruction.Is(Op::kCallCode) || instruction.Is(Op::kApply))
        facts.value_calls.push_back(ValueCallOf(instruction, function));
      facts.raises |= instruction.Is(Op::kRaise);
      facts.suspends |= instruction.Is(Primitive::kSuspend);
      facts.uses_control |= IsControl(instruction);
      facts.calls_java |= instruction.Is(Op::kJava);
    }
  }
  KeepEachOnce(facts.calls);
  KeepEachOnce(facts.tries);
  KeepEachOnce(facts.labels);
  KeepEachOnce(facts.value_calls);
  return facts;
}

}  // namespace

Summary Summarize(const CoreModule& program) {
  Summary summary;
  summary.signatures.Reserve(program.functions().size());
  for (const Function& function : program.functions())
    summary.signatures.Add(CoreSignatureOf(function));
  summary.facts.reserve(summary.size());
  for (const Function& function : program.functions())
    summary.facts.push_back(FactsOf(function, summary.signatures));
  summary.MarkValues();
  return summary;
}

void Summary::MarkValues() {
  for (const Facts& function : facts) {
    for (int label : function.labels) signatures[label].is_value = true;
  }
}

Layouts ValueCallOf(const Instruction& call, const Function& caller) {
  Layouts layouts = {call.result == kNoVar ? Layout::kByte
                                           : caller.variables[call.result]};
  for (size_t i = call.Is(Op::kCallCode) ? 1 : 0; i < call.arguments.size();
       ++i)
    layouts.push_back(caller.variables[call.arguments[i]]);
  return layouts;
}

Layouts ValueCallOf(const CoreSignature& callee) {
  Layouts layouts = callee.parameters;
  layouts.insert(layouts.begin(), callee.result);
  return layouts;
}

std::vector<bool> Reached(const std::vector<std::vector<int>>& edges,
                          std::vector<int> sources) {
  std::vector<bool> is_reached(edges.size());
  while (!sources.empty()) {
    int node = sources.back();
    sources.pop_back();
    if (is_reached[node]) continue;
    is_reached[node] = true;
    sources.insert(sources.end(), edges[node].begin(), edges[node].end());
  }
  return is_reached;
}

bool MayFailItself(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::kRaise:
    case Op::kTry:
    case Op::kApply:
    case Op::kCallCode:
    case Op::kJava:
    case Op::kExtern:
      return true;
    default:
      return IsControl(instruction) || instruction.Is(Primitive::kFailureSet) ||
             instruction.Is(Primitive::kSuspensionSet);
  }
}

void WithdrawBrokenPromises(CoreModule& program) {
  std::vector<std::vector<int>> callers(program.functions().size());
  std::vector<int> failing;
  for (int i = 0; i < callers.size(); ++i) {
    if (!program.functions()[i].attributes.cannot_fail) {
      failing.push_back(i);
      continue;
    }
    for (const Block& block : program.functions()[i].blocks) {
      for (const Instruction& instruction : block.instructions) {
        if (MayFailItself(instruction)) failing.push_back(i);
        if (!instruction.Is(Op::kCall)) continue;
        if (int callee = program.IndexOf(instruction.function); callee >= 0)
          callers[callee].push_back(i);
      }
    }
  }
  std::vector<bool> may_fail = Reached(callers, std::move(failing));
  for (int i = 0; i < may_fail.size(); ++i)
    program.functions()[i].attributes.cannot_fail = !may_fail[i];
}

void DeclareWhatCannotFail(CoreModule& program) {
  for (Function& function : program.functions())
    function.attributes.cannot_fail = true;
  WithdrawBrokenPromises(program);
}

}  // namespace dawn
