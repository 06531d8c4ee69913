// Converts Core to and from core.proto.
#pragma once

#include <memory>
#include <vector>

#include "ir-schema/core/core.h"

namespace dawn {

Record Encode(const CoreModule& module);
// Also verifies the module, as the output of `stage`.
absl::StatusOr<CoreModule> DecodeCore(const Record& record, Stage stage);

// Decodes a module's functions one at a time, so that `link` pays only for
// those that it reaches.
class CoreDecoder {
 public:
  struct Entry {
    Symbol name;
    Role role;
  };

  static absl::StatusOr<std::unique_ptr<CoreDecoder>> Open(
      const Record& record);
  virtual ~CoreDecoder() = default;

  virtual Symbol module() const = 0;
  virtual std::vector<Entry> List() const = 0;
  // Checks indexes, and leaves the rest to `Verify`.
  virtual absl::StatusOr<Function> Decode(int index) = 0;
};

}  // namespace dawn
