// Reads and writes a linked program: a summary record, and then its units.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "ir-schema/core/summary_codec.h"

namespace dawn {

using RecordSink = absl::FunctionRef<void(Record)>;

// Hands over each record as soon as it is made, so that a reader can start.
void WriteProgram(const CoreModule& program, RecordSink write);
std::vector<Record> EncodeProgram(const CoreModule& program);

// Opens and verifies every unit as it comes, as the output of `stage`.
class ProgramDecoder {
 public:
  explicit ProgramDecoder(Stage stage) : stage_(stage) {}

  // Ignores a record that is neither a summary nor a unit.
  absl::Status Add(const Record& record);
  absl::StatusOr<CoreModule> Finish();

 private:
  Stage stage_;
  ProgramIndex index_;
  UnitKeys keys_{index_};
  int unit_count_ = 0;
  // Whether a unit is not as the project's passes left it.
  bool is_edited_ = false;
  CoreModule program_;
};

absl::StatusOr<CoreModule> DecodeProgram(std::span<const Record> records,
                                         Stage stage);

// What a pass does to each function, once it has read the summary. Both are
// given the function's index there.
struct UnitPlan {
  std::function<bool(int)> may_change;
  // It must keep the function's name and layouts, and add no call or effect
  // that the summary lacks.
  std::function<void(int, Function&)> rewrite;
};

// A program whose units stay as they are on the wire until a pass must change
// one. So a pass that changes nothing reads no body.
class LinkedProgram {
 public:
  // If another program has changed the units, verifies and summarises them
  // anew.
  static absl::StatusOr<LinkedProgram> Read(std::vector<Record> records,
                                            Stage stage);

  // A pass brings it up to date before it calls `Rewrite`.
  Summary& summary() { return index_.summary; }

  // Call one of these, once.
  absl::StatusOr<CoreModule> OpenAll();
  absl::Status Rewrite(const UnitPlan& plan, RecordSink write);
  void Forward(RecordSink write);

 private:
  explicit LinkedProgram(Stage stage) : stage_(stage) {}
  // False when the records do not fit together.
  absl::StatusOr<bool> Adopt(std::vector<Record>& records);

  Stage stage_;
  ProgramIndex index_;
  // The summary's, and then the units'.
  std::vector<Record> records_;
};

}  // namespace dawn
