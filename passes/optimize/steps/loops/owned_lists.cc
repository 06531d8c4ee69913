#include "passes/optimize/steps/loops/owned_lists.h"

#include <algorithm>

namespace dawn {

Suppositions OwnedLists::Found() const {
  Suppositions updated = found_;
  std::erase_if(updated,
                [](const auto& list) { return list.second.layouts.empty(); });
  return updated;
}

void OwnedLists::SetNewest(int list, Var version) {
  newest_[list] = version;
  lists_[version] = list;
}

void OwnedLists::Join(std::span<const Edge> edges, const Vars& parameters) {
  newest_ = edges[0].newest;
  for (auto& [list, version] : newest_) {
    for (const Edge& edge : edges) {
      if (edge.newest.at(list) != version) version = kNoVar;
    }
  }
  // A parameter is a version if every edge gives it the newest, and no other
  // variable goes on holding that.
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i] == kNoVar) continue;
    std::optional<int> list = ListOf(edges[0].arguments[i]);
    if (list && newest_[*list] == kNoVar &&
        std::ranges::all_of(edges, [&](const Edge& edge) {
          return edge.arguments[i] == edge.newest.at(*list);
        })) {
      SetNewest(*list, parameters[i]);
    } else {
      for (const Edge& edge : edges) Escape(edge.arguments[i]);
    }
  }
}

std::optional<int> OwnedLists::ListOf(Var var) const {
  auto found = lists_.find(var);
  if (found == lists_.end()) return std::nullopt;
  return found->second;
}

void OwnedLists::Read(Var var) {
  if (std::optional<int> list = ListOf(var); list && newest_[*list] != var)
    found_.erase(*list);
}

void OwnedLists::Escape(Var var) {
  if (std::optional<int> list = ListOf(var)) found_.erase(*list);
}

void OwnedLists::Claim(int list, const Layouts& layouts) {
  if (found_.contains(list)) found_[list].layouts = layouts;
}

void OwnedLists::Update(int list, const Instruction& update, Var result) {
  SetNewest(list, result);
  if (found_.contains(list) &&
      (update.Is(Primitive::kArrayPush) || update.Is(Primitive::kArrayAppend) ||
       update.Is(Primitive::kArraySlice)))
    found_[list].resizes = true;
}

void OwnedLists::Repeat(const Vars& arguments) {
  for (int i = 0; i < arguments.size(); ++i) {
    if (ListOf(arguments[i]) != i) Escape(arguments[i]);
  }
  for (const auto& [list, version] : newest_) {
    if (arguments[list] != version) found_.erase(list);
  }
}

}  // namespace dawn
