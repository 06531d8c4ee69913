#include "drivers/analysis/lowering.h"

#include <utility>

#include "drivers/analysis/lowering_table.h"

namespace dawn {
namespace {

// A pass's signature says which languages it reads and writes.
struct Lowering {
  void operator()(Stage stage,
                  void (*pass)(const Declarations&, TypedModule&)) {
    pass(declarations, typed);
    if (observer.typed) observer.typed(stage, typed);
  }
  void operator()(Stage stage,
                  CoreModule (*pass)(const Declarations&, const TypedModule&)) {
    core = pass(declarations, typed);
    if (observer.core) observer.core(stage, core);
  }
  void operator()(Stage stage, void (*pass)(const Declarations&, CoreModule&)) {
    pass(declarations, core);
    if (observer.core) observer.core(stage, core);
  }

  const Declarations& declarations;
  const LoweringObserver& observer;
  TypedModule typed;
  CoreModule core = CoreModule();
};

}  // namespace

CoreModule Lower(const Declarations& declarations, TypedModule module,
                 const LoweringObserver& observer) {
  Lowering lowering{declarations, observer, std::move(module)};
  ForEachLoweringPass(lowering);
  return std::move(lowering.core);
}

}  // namespace dawn
