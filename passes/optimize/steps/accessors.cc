#include "passes/optimize/steps/accessors.h"

#include <algorithm>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "passes/optimize/steps/analyses.h"
#include "passes/optimize/steps/inline.h"

namespace dawn {
namespace {

// These keep the search linear.
constexpr size_t kMaxSummary = 8;
constexpr size_t kMaxAccessesOfRoot = 64;

bool IsOnlyTakenApart(const Function& function, Var parameter) {
  bool is_read = false;
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (std::ranges::count(instruction.arguments, parameter) == 0) continue;
      if (!instruction.Is(Op::kField)) return false;
      is_read = true;
    }
  }
  return is_read;
}

}  // namespace

std::vector<AccessorFinder::Access> AccessorFinder::AccessesIn(
    const Function& function) {
  std::vector<const Instruction*> definitions = FindDefinitions(function);
  std::vector<Access> accesses;
  for (const Instruction* call : definitions) {
    if (call == nullptr) continue;
    auto add = [&](Kind kind, Var root, std::vector<int> fields = {}) {
      for (; definitions[root] != nullptr && definitions[root]->Is(Op::kField);
           root = definitions[root]->arguments[0])
        fields.insert(fields.begin(), definitions[root]->field());
      accesses.push_back({kind, root, std::move(fields), call->result});
    };
    std::optional<Std> callee = calls_.CalleeOf(*call);
    if (IsLoadOfElement(callee)) {
      // A map's search can be shared, whatever its values are.
      if (HoldsReference(function.variables[call->result]) ||
          callee == Std::kMapGet || callee == Std::kMapIndex)
        add(Kind::kLoad, call->arguments[0]);
    } else if (callee == Std::kListSet || callee == Std::kMapInsert) {
      add(Kind::kStore, call->arguments[0]);
    } else if (IsAppend(*call, callee)) {
      add(Kind::kAppend, call->arguments[0]);
    } else if (call->Is(Op::kCall) && !calls_.IsHeld(*call)) {
      for (const Access& inner : SummaryOf(call->function))
        add(inner.kind, call->arguments[inner.root], inner.fields);
    }
  }
  return accesses;
}

const std::vector<AccessorFinder::Access>& AccessorFinder::SummaryOf(
    Symbol function) {
  static const auto* const kNothing = new std::vector<Access>;
  const Function* body = body_of_(function);
  if (body == nullptr) return *kNothing;
  // The empty entry ends a cycle of calls.
  auto [entry, is_new] = summaries_.try_emplace(function);
  std::vector<Access>& kept = entry->second;
  if (!is_new) return kept;
  std::vector<Access> summary;
  const Vars& parameters = body->parameters();
  for (Access& access : AccessesIn(*body)) {
    access.root = static_cast<Var>(std::ranges::find(parameters, access.root) -
                                   parameters.begin());
    if (access.root < parameters.size() && summary.size() < kMaxSummary)
      summary.push_back(std::move(access));
  }
  if (BuildsResult(*body)) {
    for (int i = 0; i < parameters.size(); ++i) {
      if (IsOnlyTakenApart(*body, parameters[i]))
        summary.push_back({Kind::kRebuild, static_cast<Var>(i)});
    }
  }
  return kept = std::move(summary);
}

std::vector<bool> AccessorFinder::Find(const Function& caller) {
  std::vector<Access> accesses = AccessesIn(caller);
  absl::flat_hash_map<Var, std::vector<const Access*>> by_root;
  for (const Access& access : accesses) {
    if (by_root[access.root].size() < kMaxAccessesOfRoot)
      by_root[access.root].push_back(&access);
  }
  std::vector<bool> is_helper(caller.variables.size());
  for (const auto& [root, all] : by_root) {
    for (const Access* first : all) {
      // A call that changes its argument itself is a whole update.
      bool is_getter =
          first->kind == Kind::kLoad &&
          std::ranges::none_of(all, [&](const Access* other) {
            return other->call == first->call && other->kind == Kind::kStore;
          });
      bool updates_field =
          (first->kind == Kind::kStore || first->kind == Kind::kAppend) &&
          !first->fields.empty();
      for (const Access* second : all) {
        if (second->call == first->call) continue;
        if (is_getter && second->kind == Kind::kStore &&
            second->fields == first->fields)
          is_helper[first->call] = is_helper[second->call] = true;
        // The record would hold the field while that is updated.
        if (updates_field && second->kind == Kind::kRebuild &&
            first->call < second->call &&
            second->fields.size() < first->fields.size())
          is_helper[second->call] = true;
      }
    }
  }
  return is_helper;
}

}  // namespace dawn
