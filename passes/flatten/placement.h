// Where the parts of fields go, in values, objects and constants.
#pragma once

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "ir-schema/core/core.h"

namespace dawn {

struct Placement {
  // For each field, the places of its parts among those of the whole.
  std::vector<std::vector<int>> places;
  // The layouts of the whole's parts.
  Layouts parts;
  // Whether the first of those is the tag.
  bool has_tag = false;
  // Of an object: the shape that has the parts for its fields.
  Shape object = nullptr;
};

class Placements {
 public:
  const Placement& Of(Shape shape);

  // A slot that a sum's variant does not use is null.
  std::vector<Constant> PartsOfConstant(Constant constant);

 private:
  // Of what is no value.
  Constant Flat(Constant constant);
  std::vector<Constant> FieldsOf(Constant object);
  std::vector<Constant> FilledFieldsOf(Constant object);
  Constant ElementFor(Constant element);

  absl::node_hash_map<Shape, Placement> placements_;
  absl::flat_hash_map<Constant, Constant> constants_;
};

}  // namespace dawn
