// Converts a summary to and from summary.proto, and keys the units by it.
#pragma once

#include <cstdint>
#include <vector>

#include "ir-schema/core/shared_constants.h"
#include "ir-schema/core/summary.h"
#include "ir-schema/stream/record.h"

namespace dawn {

// All that a summary record holds.
struct ProgramIndex {
  Summary summary;
  // Where each unit's functions start in the summary, and last its size.
  std::vector<int> unit_starts = {0};
  SharedConstants shared;

  int unit_count() const { return static_cast<int>(unit_starts.size()) - 1; }
};

Record Encode(const ProgramIndex& index);
absl::StatusOr<ProgramIndex> DecodeIndex(const Record& record);

// Gives units the `key` of core.proto, as `index` stands at its construction.
class UnitKeys {
 public:
  explicit UnitKeys(const ProgramIndex& index);

  void Seal(int unit, Record& record) const;
  // Whether the record is as it was sealed, under the same facts.
  bool Fits(int unit, const Record& record) const;
  // Takes the key off a record that fits.
  static void Unseal(Record& record);

 private:
  std::string KeyField(int unit, absl::string_view content) const;

  std::vector<uint64_t> fact_digests_;
};

}  // namespace dawn
