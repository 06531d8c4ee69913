// The Core of many modules, decoded only as far as it is asked for.
#pragma once

#include <memory>
#include <vector>

#include "ir-schema/core/core_codec.h"

namespace dawn {

class CoreLibrary {
 public:
  // Adds a Core record, and gives its functions. Ignores any other record.
  absl::StatusOr<std::vector<CoreDecoder::Entry>> Add(const Record& record);
  // The function stays where it is for as long as the library.
  absl::StatusOr<Function*> Find(Symbol name);

 private:
  struct Slot {
    CoreDecoder* decoder;
    int index;
    std::unique_ptr<Function> decoded;
  };

  std::vector<std::unique_ptr<CoreDecoder>> decoders_;
  absl::flat_hash_map<Symbol, Slot> slots_;
};

}  // namespace dawn
