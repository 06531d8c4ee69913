#include "ir-schema/core/linked_program.h"

#include <memory>
#include <utility>

#include "ir-schema/core/core_codec.h"

namespace dawn {
namespace {

// Instructions in a unit. A smaller one repeats more of its neighbours' tables.
constexpr int kUnitSize = 4000;

// A cut depends mostly on the name before it, so an edit moves few cuts.
std::vector<std::vector<const Function*>> CutIntoUnits(
    const CoreModule& program) {
  std::vector<std::vector<const Function*>> units;
  int size = 0;
  for (const Function& function : program.functions()) {
    if (units.empty() || size > 3 * kUnitSize ||
        (size > kUnitSize && StableHash(function.name.str()) % 16 == 0)) {
      units.emplace_back();
      size = 0;
    }
    units.back().push_back(&function);
    size += function.InstructionCount();
  }
  return units;
}

bool IsAsSummarized(const Function& function, const CoreSignature& summarized,
                    Stage stage) {
  CoreSignature own = CoreSignatureOf(function);
  // `own` fills in the summary before the functions.
  return own.name == summarized.name &&
         own.parameters == summarized.parameters &&
         own.result == summarized.result &&
         (!HasPassed(stage, Stage::kOwn) ||
          own.borrowed == summarized.borrowed);
}

// Verifies each function as it is decoded, while it is still in the cache.
absl::Status OpenUnit(const Record& record, int unit, ProgramIndex& index,
                      Stage stage, CoreModule& into) {
  constexpr char kMismatch[] =
      "the IR is damaged: a unit is not what the summary describes";
  ASSIGN_OR_RETURN(std::unique_ptr<CoreDecoder> decoder,
                   CoreDecoder::Open(record, &index.shared));
  int start = index.unit_starts[unit];
  if (start + decoder->size() != index.unit_starts[unit + 1])
    return Failure(kMismatch);
  const Signatures& signatures = index.summary.signatures;
  for (int i = 0; i < decoder->size(); ++i) {
    ASSIGN_OR_RETURN(Function function, decoder->Decode(i));
    if (!IsAsSummarized(function, signatures[start + i], stage))
      return Failure(kMismatch);
    RETURN_IF_ERROR(Verify(function, signatures, stage));
    into.Add(std::move(function));
  }
  return absl::OkStatus();
}

}  // namespace

void WriteProgram(const CoreModule& program, RecordSink write) {
  std::vector<std::vector<const Function*>> units = CutIntoUnits(program);
  ProgramIndex index{.summary = Summarize(program),
                     .shared = SharedConstants::Among(units)};
  for (const std::vector<const Function*>& unit : units)
    index.unit_starts.push_back(index.unit_starts.back() +
                                static_cast<int>(unit.size()));
  write(Encode(index));
  UnitKeys keys(index);
  for (int unit = 0; unit < units.size(); ++unit) {
    Record record = EncodeUnit(units[unit], index.shared);
    keys.Seal(unit, record);
    write(std::move(record));
  }
}

std::vector<Record> EncodeProgram(const CoreModule& program) {
  std::vector<Record> records;
  WriteProgram(program,
               [&](Record record) { records.push_back(std::move(record)); });
  return records;
}

absl::Status ProgramDecoder::Add(const Record& record) {
  if (record.kind == RecordKind::kSummary) {
    is_edited_ |= unit_count_ > 0;
    ASSIGN_OR_RETURN(index_, DecodeIndex(record));
    keys_ = UnitKeys(index_);
  }
  if (record.kind != RecordKind::kCore) return absl::OkStatus();
  int unit = unit_count_++;
  is_edited_ |= !keys_.Fits(unit, record);
  if (!is_edited_) return OpenUnit(record, unit, index_, stage_, program_);
  ASSIGN_OR_RETURN(std::unique_ptr<CoreDecoder> decoder,
                   CoreDecoder::Open(record, &index_.shared));
  return decoder->DecodeInto(program_);
}

absl::StatusOr<CoreModule> ProgramDecoder::Finish() {
  if (!is_edited_ && unit_count_ == index_.unit_count() &&
      program_.FindMain() != nullptr)
    return std::move(program_);
  // The editor may have added a call, and need not know of this attribute.
  WithdrawBrokenPromises(program_);
  absl::Status status = Verify(program_, stage_);
  if (status.ok()) return std::move(program_);
  if (!is_edited_ || unit_count_ < 2) return status;
  return Failure(status.message(), "\nThe program is ", unit_count_,
                 " `core` records, each with a part of its functions: see "
                 "ir-schema/summary.proto.");
}

absl::StatusOr<CoreModule> DecodeProgram(std::span<const Record> records,
                                         Stage stage) {
  ProgramDecoder decoder(stage);
  for (const Record& record : records) RETURN_IF_ERROR(decoder.Add(record));
  return decoder.Finish();
}

absl::StatusOr<LinkedProgram> LinkedProgram::Read(std::vector<Record> records,
                                                  Stage stage) {
  LinkedProgram program(stage);
  ASSIGN_OR_RETURN(bool fits, program.Adopt(records));
  if (fits) return program;
  ASSIGN_OR_RETURN(CoreModule whole, DecodeProgram(records, stage));
  records = EncodeProgram(whole);
  RETURN_IF_ERROR(program.Adopt(records).status());
  return program;
}

absl::StatusOr<bool> LinkedProgram::Adopt(std::vector<Record>& records) {
  if (records.empty() || records[0].kind != RecordKind::kSummary) return false;
  ASSIGN_OR_RETURN(index_, DecodeIndex(records[0]));
  if (records.size() != index_.unit_count() + 1) return false;
  UnitKeys keys(index_);
  for (int unit = 0; unit < index_.unit_count(); ++unit) {
    const Record& record = records[unit + 1];
    if (record.kind != RecordKind::kCore || !keys.Fits(unit, record))
      return false;
  }
  records_ = std::move(records);
  return true;
}

absl::StatusOr<CoreModule> LinkedProgram::OpenAll() {
  CoreModule program;
  for (int unit = 0; unit < index_.unit_count(); ++unit)
    RETURN_IF_ERROR(
        OpenUnit(records_[unit + 1], unit, index_, stage_, program));
  return program;
}

absl::Status LinkedProgram::Rewrite(const UnitPlan& plan, RecordSink write) {
  write(Encode(index_));
  UnitKeys keys(index_);
  for (int unit = 0; unit < index_.unit_count(); ++unit) {
    int start = index_.unit_starts[unit];
    std::vector<int> changing;
    for (int i = start; i < index_.unit_starts[unit + 1]; ++i) {
      if (plan.may_change(i)) changing.push_back(i);
    }
    Record& record = records_[unit + 1];
    if (changing.empty()) {
      UnitKeys::Unseal(record);
    } else {
      CoreModule opened;
      RETURN_IF_ERROR(OpenUnit(record, unit, index_, stage_, opened));
      for (int i : changing) plan.rewrite(i, opened.functions()[i - start]);
      std::vector<const Function*> functions;
      for (const Function& function : opened.functions())
        functions.push_back(&function);
      record = EncodeUnit(functions, index_.shared);
    }
    keys.Seal(unit, record);
    write(std::move(record));
  }
  return absl::OkStatus();
}

void LinkedProgram::Forward(RecordSink write) {
  for (Record& record : records_) write(std::move(record));
}

}  // namespace dawn
