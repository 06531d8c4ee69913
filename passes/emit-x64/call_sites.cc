#include "passes/emit-x64/call_sites.h"

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "ir-schema/core/traced_line.h"

namespace dawn {

void CallSites::Add(size_t return_offset, int frame_words,
                    const Function& caller, int line) {
  // A plain line is the function's own.
  if (!IsTraced(line) && IsShownInBacktrace(caller))
    line = Intern(TracedLine{ShownName(caller), Symbol(caller.location.path),
                             line != 0 ? line : caller.location.line});
  sites_.push_back({static_cast<uint32_t>(return_offset),
                    static_cast<uint32_t>(frame_words), NumberOf(line)});
}

uint32_t CallSites::NumberOf(int line) {
  if (!IsTraced(line)) return 0;
  if (auto found = numbers_.find(line); found != numbers_.end())
    return found->second;
  const TracedLine& traced = TraceOf(line);
  dawn_source_line entry = {OffsetOf(traced.function), OffsetOf(traced.path),
                            static_cast<uint32_t>(traced.line),
                            NumberOf(traced.call)};
  lines_.push_back(entry);
  return numbers_[line] = lines_.size();
}

uint32_t CallSites::OffsetOf(Symbol text) {
  auto [entry, is_new] = offsets_.try_emplace(text, texts_.size());
  if (is_new) texts_.append(text.str()).push_back('\0');
  return entry->second;
}

void CallSites::Write(size_t part, ObjectFile& file) const {
  auto add = [&](size_t member, const auto& table) {
    size_t size = table.size() * sizeof table[0];
    size_t offset = file.Reserve(Section::kData, size);
    std::copy_n(reinterpret_cast<const char*>(table.data()), size,
                &file.BytesOf(Section::kData)[offset]);
    file.Point(Section::kParts, part + member,
               Address::In(Section::kData, offset));
  };
  add(offsetof(dawn_part, sites), sites_);
  add(offsetof(dawn_part, lines), lines_);
  add(offsetof(dawn_part, texts), texts_);
  uint32_t count = sites_.size();
  std::memcpy(
      &file.BytesOf(Section::kParts)[part + offsetof(dawn_part, site_count)],
      &count, sizeof count);
}

}  // namespace dawn
