#include "passes/check/index/name_index.h"

namespace dawn {

Referent Referent::Of(const Entity& entity) {
  if (entity.is_broken()) return {};
  if (entity.function != nullptr) return {Sort::kValue, entity.name()};
  if (entity.tag < 0 || entity.type->form == TypeForm::kRecord)
    return {Sort::kType, entity.name()};
  return Member(entity.name(), entity.type->constructors[entity.tag].name);
}

}  // namespace dawn
