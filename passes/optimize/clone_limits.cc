#include "passes/optimize/clone_limits.h"

#include <algorithm>

namespace dawn {
namespace {

constexpr int kLastGeneration = 10;
// Generations may double in size, so past this one the constants are counted:
// there may be this many, and one for each so many of the program's functions.
constexpr int kLastFreeGeneration = 2;
constexpr int kLaterConstants = 150;
constexpr int kFunctionsPerLaterConstant = 4;
constexpr int kMaxGrowths = 3;

}  // namespace

CloneLimits::CloneLimits(const CoreModule& program)
    : allowance_(kLaterConstants +
                 static_cast<int>(program.functions().size()) /
                     kFunctionsPerLaterConstant) {}

void CloneLimits::NoteConstants(int index, const Function& function) {
  auto [entry, is_as_written] = ranks_.try_emplace(index);
  int& latest = entry->second.generation;
  std::vector<Constant> unseen;
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (!instruction.Is(Op::kConstant) || !instruction.constant->has_code)
        continue;
      if (auto seen = generations_.find(instruction.constant);
          seen != generations_.end()) {
        latest = std::max(latest, seen->second);
      } else {
        unseen.push_back(instruction.constant);
      }
    }
  }
  if (!unseen.empty() && !is_as_written) ++latest;
  for (Constant constant : unseen) Note(constant, is_as_written ? 0 : latest);
}

void CloneLimits::Note(Constant constant, int generation) {
  if (!constant->has_code || generations_.contains(constant)) return;
  bool is_allowed = generation <= kLastFreeGeneration || allowance_-- > 0;
  generations_[constant] = is_allowed ? generation : kLastGeneration + 1;
  for (Constant part : constant->elements) Note(part, generation);
}

bool CloneLimits::HasLateConstant(const std::vector<Known>& arguments) const {
  return std::ranges::any_of(arguments, [&](const Known& known) {
    // A bare label is no new closure.
    if (known.constant == nullptr || known.constant->elements.empty())
      return HasLateConstant(known.parts);
    return generations_.at(known.constant) > kLastGeneration;
  });
}

std::optional<CloneLimits::Rank> CloneLimits::RankOfClone(
    int caller, int origin, const std::vector<Known>& arguments) {
  bool has_object = std::ranges::any_of(
      arguments, [](const Known& known) { return known.shape != nullptr; });
  Rank rank{ranks_[caller].generation, has_object ? WeightOf(arguments) : 0};
  if (HasLateConstant(arguments) ||
      Nested(origin, rank.weight).growths > kMaxGrowths)
    return std::nullopt;
  return rank;
}

CloneLimits::OpenClone CloneLimits::Nested(int origin, int weight) {
  if (open_[origin].empty()) return {weight, 0};
  OpenClone outer = open_[origin].back();
  if (weight == 0) return outer;
  return {weight, outer.growths + (weight >= outer.weight ? 1 : 0)};
}

void CloneLimits::Open(int index, int origin) {
  auto rank = ranks_.find(index);
  OpenClone nested =
      Nested(origin, rank == ranks_.end() ? 0 : rank->second.weight);
  open_[origin].push_back(nested);
}

}  // namespace dawn
