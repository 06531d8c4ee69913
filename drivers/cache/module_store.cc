#include "drivers/cache/module_store.h"

#include <utility>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace dawn {
namespace {

// The fields of a row. One without Core ends before `kCore`, and the fields of
// each `RanCode` follow the last.
enum Field { kName, kKey, kSurface, kInterface, kCore, kCoreDigest, kRan };
enum RanField { kModule, kFunctions, kVersion, kBodies, kRanFieldCount };

StoredModule ModuleIn(const Journal::Row& row) {
  StoredModule module{Symbol(row[kName]), row[kKey], row[kSurface],
                      row[kInterface]};
  if (row.size() < kRan) return module;
  module.core = row[kCore];
  module.core_digest = row[kCoreDigest];
  for (size_t at = kRan; at + kRanFieldCount <= row.size();
       at += kRanFieldCount) {
    RanCode& ran =
        module.ran.emplace_back(RanCode{.module = Symbol(row[at + kModule]),
                                        .version = Digest(row[at + kVersion]),
                                        .bodies = Digest(row[at + kBodies])});
    for (absl::string_view name : absl::StrSplit(row[at + kFunctions], '\n'))
      ran.functions.emplace_back(name);
  }
  return module;
}

}  // namespace

ModuleStore::ModuleStore(const std::string& key) : journal_(key) {
  for (const Journal::Row& row : journal_.rows()) {
    if (row.size() >= kCore) Add(ModuleIn(row));
  }
  saved_count_ = modules_.size();
}

const StoredModule* ModuleStore::Find(absl::string_view key) const {
  auto found = by_key_.find(key);
  return found == by_key_.end() ? nullptr : found->second;
}

const StoredModule* ModuleStore::FindLatest(Symbol name) const {
  auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : found->second;
}

absl::string_view ModuleStore::Hold(std::string bytes) {
  return held_.emplace_back(std::move(bytes));
}

const StoredModule& ModuleStore::Add(StoredModule module) {
  const StoredModule& added = modules_.emplace_back(std::move(module));
  by_key_[added.key] = by_name_[added.name] = &added;
  return added;
}

void ModuleStore::MakeLatest(const StoredModule& module) {
  if (FindLatest(module.name) != &module) Add(module);
}

Journal::Row ModuleStore::RowOf(const StoredModule& module) {
  Journal::Row row = {module.name.str(), module.key, module.surface,
                      module.interface};
  if (!module.core) return row;
  row.insert(row.end(), {*module.core, module.core_digest});
  for (const RanCode& ran : module.ran) {
    std::string functions = absl::StrJoin(
        ran.functions, "\n",
        [](std::string* out, Symbol name) { *out += name.str(); });
    row.insert(row.end(), {ran.module.str(), Hold(std::move(functions)),
                           ran.version, ran.bodies});
  }
  return row;
}

void ModuleStore::Save(std::span<const Symbol> names) {
  std::vector<Journal::Row> added;
  for (; saved_count_ < modules_.size(); ++saved_count_)
    added.push_back(RowOf(modules_[saved_count_]));
  if (added.empty()) return;
  std::vector<Journal::Row> live;
  for (Symbol name : names) {
    if (const StoredModule* latest = FindLatest(name))
      live.push_back(RowOf(*latest));
  }
  journal_.Save(added, live);
}

}  // namespace dawn
