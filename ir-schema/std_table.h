// The contract between the compiler and std: each declaration that a pass
// calls, builds or recognises. The rows are in std_table.inc, and std's build
// fails when one of them disagrees with the declaration that it names.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "absl/strings/string_view.h"
#include "ir-schema/base/symbol.h"

namespace dawn {

enum class Std : uint8_t {
#define DAWN_STD(member, ...) member,
#define DAWN_STD_AT DAWN_STD
#include "ir-schema/std_table.inc"
#undef DAWN_STD_AT
#undef DAWN_STD
};

struct StdRow {
  Std member;
  const char* key;
  const char* name;
  // Its kind first, as in "fn[T](List[T], Int) -> T".
  const char* signature;
  // Only for a constructor or an associated type.
  std::optional<int> position;
};

std::span<const StdRow> StdRows();

// The qualified name, as Typed and Core spell it: "std:list.set".
Symbol NameOf(Std member);
std::optional<Std> StdNamed(Symbol name);
inline bool operator==(Symbol name, Std member) {
  return name == NameOf(member);
}

// What stands for the row on the wire: "list_set".
const char* KeyOf(Std member);
std::optional<Std> StdWithKey(absl::string_view key);

// A constructor's tag, or an associated type's index in its trait.
int PositionOf(Std member);

inline constexpr absl::string_view kStdPackage = "std";
// Whether the module or declaration of that name is std's.
bool BelongsToStd(Symbol name);
// Whether it is under std/internal, which only std may import.
bool IsInternalToStd(Symbol name);

}  // namespace dawn
