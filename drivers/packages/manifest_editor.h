// Changes one entry of a dawn.toml, and no other byte.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace dawn {

// A string, when the one key is empty. Otherwise a table's keys and strings.
using EntryFields = std::vector<std::pair<std::string, std::string>>;

// `text`, which is valid TOML, with `table.key` added or updated in place.
absl::StatusOr<std::string> WithEntry(const std::string& text,
                                      const std::string& table,
                                      const std::string& key,
                                      const EntryFields& fields);

// The key under `table` whose string starts with `prefix`, or the empty string.
std::string KeyOfValue(const std::string& text, const std::string& table,
                       const std::string& prefix);

}  // namespace dawn
