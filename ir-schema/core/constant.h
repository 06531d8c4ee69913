// The values that Core can hold as data.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "ir-schema/core/layout.h"
#include "ir-schema/enums.h"

namespace dawn {

struct ConstantData;
using Constant = const ConstantData*;

inline constexpr int kLargeConstant = 4096;

struct ConstantData {
  bool operator==(const ConstantData&) const = default;
  template <typename H>
  friend H AbslHashValue(H state, const ConstantData& constant) {
    return H::combine(std::move(state), constant.kind, constant.layout,
                      constant.bits, constant.text, constant.shape,
                      constant.elements);
  }

  ConstantKind kind = ConstantKind::kScalar;
  Layout layout = Layout::kRef;
  int64_t bits = 0;
  Symbol text;
  Shape shape = nullptr;
  std::vector<Constant> elements;
  // Set by `Intern`: whether it holds a code label and a value layout, how
  // deeply it nests, and roughly its bytes, up to `kLargeConstant`.
  bool has_code = false;
  bool has_value = false;
  int depth = 0;
  int size = 0;
};

Constant Intern(ConstantData data);
Constant ScalarConstant(Layout layout, int64_t bits);
inline Constant IntConstant(int64_t value) {
  return ScalarConstant(Layout::kInt, value);
}
inline Constant ByteConstant(int value) {
  return ScalarConstant(Layout::kByte, value);
}
Constant TextConstant(Symbol text);
Constant CodeConstant(Symbol function);
Constant ObjectConstant(Shape shape, std::vector<Constant> fields);
Constant ArrayConstant(std::vector<Constant> elements);
// What an emitter writes for UNDEFINED: a value that is safe to count and drop.
Constant FillerConstant(Layout layout);

}  // namespace dawn
