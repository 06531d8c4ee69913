// The types of an `Instantiation`, as constants. core.proto gives their form.
#pragma once

#include <optional>
#include <utility>
#include <vector>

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

}  // namespace dawn
