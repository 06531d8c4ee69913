#include "passes/emit-jvm/bare_stores.h"

#include "passes/lib/core/aliases.h"
#include "passes/lib/core/clean_up.h"

namespace dawn {

void IgnoreStoreResults(Function& function) {
  Aliases aliases(function);
  bool has_store = false;
  for (const Block& block : function.blocks) {
    for (const Instruction& store : block.instructions) {
      if (!store.Is(Primitive::kArrayStore)) continue;
      aliases.Set(store.result, store.arguments[0]);
      has_store = true;
    }
  }
  if (!has_store) return;
  aliases.ApplyTo(function);
  CleanUp(function);
}

}  // namespace dawn
