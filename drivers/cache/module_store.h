// What earlier builds of one target made of its modules.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "drivers/cache/journal.h"
#include "drivers/cache/staleness.h"

namespace dawn {

// A module that `check` accepted.
struct StoredModule {
  Symbol name;
  absl::string_view key;
  absl::string_view surface;
  // The payloads of its records. It has no Core when an error in the program
  // stopped the build first. After `check --for-constants` the Core holds only
  // some functions, and may be empty.
  absl::string_view interface;
  std::optional<absl::string_view> core;
  absl::string_view core_digest;
  std::vector<RanCode> ran;
};

class ModuleStore {
 public:
  // `key` is from `CacheKey`, and covers all that is not in a module's own.
  explicit ModuleStore(const std::string& key);

  // These give null when there is none. What they give lasts as long as this.
  const StoredModule* Find(absl::string_view key) const;
  // The version of it that a build used last.
  const StoredModule* FindLatest(Symbol name) const;

  // Gives a copy that lasts as long as this, for the fields of a new module.
  absl::string_view Hold(std::string bytes);
  const StoredModule& Add(StoredModule module);
  void MakeLatest(const StoredModule& module);

  // Writes what is new. Modules other than `names` may then be dropped.
  void Save(std::span<const Symbol> names);

 private:
  Journal::Row RowOf(const StoredModule& module);

  Journal journal_;
  std::deque<std::string> held_;
  std::deque<StoredModule> modules_;
  // Those from here on are not in the journal.
  size_t saved_count_ = 0;
  absl::flat_hash_map<absl::string_view, const StoredModule*> by_key_;
  absl::flat_hash_map<Symbol, const StoredModule*> by_name_;
};

}  // namespace dawn
