// Recognises calls of std's functions by name, so only before they are inlined.
#pragma once

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "ir-schema/core/core.h"

namespace dawn {

// At any layouts.
inline bool CallsStd(const Instruction& call, absl::string_view name) {
  absl::string_view rest = call.function.str();
  return call.Is(Op::kCall) && absl::ConsumePrefix(&rest, "std:") &&
         absl::ConsumePrefix(&rest, name) && (rest.empty() || rest[0] == '<') &&
         !absl::StrContains(rest, '$');
}

// The arguments of these start with the container and the place.
inline bool IndexesList(const Instruction& call) {
  return CallsStd(call, "internal/vector.Index[List].index");
}
inline bool IndexesMap(const Instruction& call) {
  return CallsStd(call, "map.Index[Map].index");
}
inline bool GetsFromMap(const Instruction& call) {
  return CallsStd(call, "map.get");
}
inline bool InsertsInMap(const Instruction& call) {
  return CallsStd(call, "map.insert");
}
inline bool SetsInList(const Instruction& call) {
  return CallsStd(call, "list.set");
}

}  // namespace dawn
