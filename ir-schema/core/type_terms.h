// The types of an `Instantiation`, as constants. core.proto gives their form.
#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/core/constant.h"

namespace dawn {

inline Constant ParameterTerm(int index) {
  return ArrayConstant({IntConstant(index)});
}

inline Constant TypeTerm(Symbol head, std::vector<Constant> arguments) {
  arguments.insert(arguments.begin(), TextConstant(head));
  return ArrayConstant(std::move(arguments));
}

inline std::optional<int64_t> ParameterIn(Constant term) {
  if (term->elements.size() != 1 || term->elements[0]->layout != Layout::kInt)
    return std::nullopt;
  return term->elements[0]->bits;
}

// Puts the arguments, which must outlive it, in place of a term's parameters.
class TermSubstitution {
 public:
  explicit TermSubstitution(std::span<const Constant> arguments)
      : arguments_(arguments) {}

  Constant Apply(Constant term) {
    if (std::optional<int64_t> index = ParameterIn(term))
      return *index >= 0 && *index < arguments_.size() ? arguments_[*index]
                                                       : term;
    if (term->elements.empty()) return term;
    if (auto known = results_.find(term); known != results_.end())
      return known->second;
    std::vector<Constant> parts;
    for (Constant part : term->elements) parts.push_back(Apply(part));
    return results_[term] = ArrayConstant(std::move(parts));
  }

 private:
  std::span<const Constant> arguments_;
  absl::flat_hash_map<Constant, Constant> results_;
};

}  // namespace dawn
