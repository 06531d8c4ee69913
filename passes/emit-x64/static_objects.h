// Lays out constants in the object's data, as runtime-c/object.h has objects.
#pragma once

#include <cstring>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/core/constant.h"
#include "passes/emit-x64/object_file.h"

namespace dawn {

class StaticObjects {
 public:
  explicit StaticObjects(ObjectFile& file) : file_(file) {}

  // Of a reference's object, or of a word that holds a scalar.
  Address AddressOf(Constant constant);
  // The words that are still to point at a function, by their offsets.
  const std::vector<std::pair<size_t, Symbol>>& labels() const {
    return labels_;
  }

 private:
  template <typename Value>
  void Write(size_t offset, const Value& value) {
    std::memcpy(&file_.BytesOf(Section::kData)[offset], &value, sizeof value);
  }
  void Store(size_t offset, Constant value);
  size_t Start(size_t size, int tag, int references);
  size_t DefineObject(Constant object);
  size_t DefineSequence(Constant sequence);

  ObjectFile& file_;
  absl::flat_hash_map<Constant, size_t> offsets_;
  std::vector<std::pair<size_t, Symbol>> labels_;
};

}  // namespace dawn
