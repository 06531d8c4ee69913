// One file of the cache that holds many rows, and grows at its end. A build
// reads it with one mapping and adds to it with one write.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "drivers/cache/mapping.h"

namespace dawn {

// Several builds may share one. They can lose each other's rows, and never see
// a damaged one.
class Journal {
 public:
  using Row = std::vector<absl::string_view>;

  // `key` is from `CacheKey`. A file that cannot be read has no rows.
  explicit Journal(const std::string& key);

  // Oldest first. They last as long as this object.
  const std::vector<Row>& rows() const { return rows_; }

  // Adds rows. A file that is damaged, or is mostly rows other than `live`,
  // becomes just those. Where the cache cannot be written it does nothing.
  void Save(std::span<const Row> added, std::span<const Row> live) const;

 private:
  std::string name_;
  // No build shortens the file.
  Mapping mapped_;
  std::vector<Row> rows_;
  bool is_whole_ = false;
};

}  // namespace dawn
