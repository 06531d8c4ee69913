// Converts a module or a unit to and from core.proto.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "ir-schema/core/core.h"
#include "ir-schema/core/shared_constants.h"
#include "ir-schema/stream/record.h"

namespace dawn {

// For a module before `link`. linked_program.h has the rest.
Record Encode(const CoreModule& module);
// Also verifies the module, as the output of `stage`.
absl::StatusOr<CoreModule> DecodeCore(const Record& record, Stage stage);

// Without its key.
Record EncodeUnit(std::span<const Function* const> functions,
                  const SharedConstants& shared);

// Keeps a record's columns as they came, and opens one function at a time, so
// that a pass pays only for those that it reads.
class CoreDecoder {
 public:
  struct Entry {
    Symbol name;
    Role role;
  };

  static absl::StatusOr<std::unique_ptr<CoreDecoder>> Open(
      const Record& record, SharedConstants* shared = nullptr);
  virtual ~CoreDecoder() = default;

  virtual Symbol module() const = 0;
  virtual int size() const = 0;
  virtual std::vector<Entry> List() const = 0;
  // Checks indexes, and leaves the rest to `Verify`.
  virtual absl::StatusOr<Function> Decode(int index) = 0;
  // Much sooner, gives a function of one block: with the parameters, and
  // without operands those instructions that name a function or something
  // foreign, call a value, or suspend.
  virtual absl::StatusOr<Function> Sketch(int index) = 0;
  virtual int InstructionCount(int index) const = 0;
  // Adds them all to `module`.
  absl::Status DecodeInto(CoreModule& module);
};

}  // namespace dawn
