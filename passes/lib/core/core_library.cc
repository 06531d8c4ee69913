#include "passes/lib/core/core_library.h"

namespace dawn {

absl::StatusOr<std::vector<CoreDecoder::Entry>> CoreLibrary::Add(
    const Record& record) {
  if (record.kind != RecordKind::kCore)
    return std::vector<CoreDecoder::Entry>();
  ASSIGN_OR_RETURN(std::unique_ptr<CoreDecoder> decoder,
                   CoreDecoder::Open(record));
  std::vector<CoreDecoder::Entry> entries = decoder->List();
  for (int i = 0; i < entries.size(); ++i)
    slots_.insert_or_assign(entries[i].name, Slot{decoder.get(), i});
  decoders_.push_back(std::move(decoder));
  return entries;
}

absl::StatusOr<Function*> CoreLibrary::Find(Symbol name) {
  auto found = slots_.find(name);
  if (found == slots_.end())
    return Failure("no module defines `", name.str(),
                   "`: is a `--dep` missing?");
  Slot& slot = found->second;
  if (slot.decoded == nullptr) {
    ASSIGN_OR_RETURN(Function function, slot.decoder->Decode(slot.index));
    slot.decoded = std::make_unique<Function>(std::move(function));
  }
  return slot.decoded.get();
}

}  // namespace dawn
