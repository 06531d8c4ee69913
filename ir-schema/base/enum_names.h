// Look-ups in the tables that ir-schema/generator writes.
#pragma once

#include <array>
#include <cstdint>

#include "ir-schema/enums.h"

namespace dawn {

// Null when `number` is no member of the enum.
template <typename Enum>
const EnumEntry* FindEntry(int64_t number) {
  static const auto kByNumber = [] {
    std::array<const EnumEntry*, 256> table{};
    for (const EnumEntry& entry : EntriesOf<Enum>())
      table[entry.number] = &entry;
    return table;
  }();
  return number >= 0 && number < kByNumber.size() ? kByNumber[number] : nullptr;
}

template <typename Enum>
const char* NameOf(Enum value) {
  return FindEntry<Enum>(static_cast<int>(value))->name;
}

}  // namespace dawn
