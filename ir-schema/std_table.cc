#include "ir-schema/std_table.h"

#include <array>
#include <iterator>

#include "absl/container/flat_hash_map.h"

namespace dawn {
namespace {

constexpr StdRow kRows[] = {
#define DAWN_STD(member, key, name, signature) \
  {Std::member, key, name, signature, std::nullopt},
#define DAWN_STD_AT(member, key, name, signature, position) \
  {Std::member, key, name, signature, position},
#include "ir-schema/std_table.inc"
#undef DAWN_STD_AT
#undef DAWN_STD
};

struct Lookup {
  Lookup() {
    for (const StdRow& row : kRows) {
      Symbol name(row.name);
      names[static_cast<int>(row.member)] = name;
      by_name[name] = row.member;
      by_key[row.key] = row.member;
    }
  }

  std::array<Symbol, std::size(kRows)> names;
  absl::flat_hash_map<Symbol, Std> by_name;
  absl::flat_hash_map<absl::string_view, Std> by_key;
};

const Lookup& GetLookup() {
  static const auto* const lookup = new Lookup;
  return *lookup;
}

const StdRow& RowOf(Std member) { return kRows[static_cast<int>(member)]; }

}  // namespace

std::span<const StdRow> StdRows() { return kRows; }

Symbol NameOf(Std member) {
  return GetLookup().names[static_cast<int>(member)];
}

std::optional<Std> StdNamed(Symbol name) {
  auto found = GetLookup().by_name.find(name);
  if (found == GetLookup().by_name.end()) return std::nullopt;
  return found->second;
}

const char* KeyOf(Std member) { return RowOf(member).key; }

std::optional<Std> StdWithKey(absl::string_view key) {
  auto found = GetLookup().by_key.find(key);
  if (found == GetLookup().by_key.end()) return std::nullopt;
  return found->second;
}

int PositionOf(Std member) { return RowOf(member).position.value(); }

bool BelongsToStd(Symbol name) { return name.str().starts_with("std:"); }

bool IsInternalToStd(Symbol name) {
  return name.str().starts_with("std:internal/");
}

}  // namespace dawn
