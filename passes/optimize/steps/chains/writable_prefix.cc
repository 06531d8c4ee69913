#include "passes/optimize/steps/chains/writable_prefix.h"

namespace dawn {

Var WritablePrefix(CoreBuilder& build, Var array, Var length, Layout element) {
  using enum Primitive;
  Function& function = build.function();
  BlockId unshared = function.NewBlock();
  BlockId whole = function.NewBlock();
  BlockId copy = function.NewBlock();
  BlockId join = function.NewBlock();
  Var claimed = build.Prim(kArrayClaim, {array}, {element});
  // Neither answer is rare here, so the test is not the bare primitive.
  Var is_ours = build.Prim(kArrayCanStore, {claimed}, {element});
  build.Branch(build.Prim(kBoolEqual, {is_ours, build.Load(ByteConstant(1))}),
               unshared, copy);

  build.MoveTo(unshared);
  Var own_length = build.Prim(kArrayLength, {claimed}, {element});
  build.Branch(build.Prim(kIntEqual, {own_length, length}), whole, copy);
  build.MoveTo(whole);
  build.Jump(join, {claimed});

  build.MoveTo(copy);
  Var empty = build.Prim(kArrayNew, {length}, {element});
  Var zero = build.Load(IntConstant(0));
  build.Jump(join, {build.Prim(kArrayAppend, {empty, claimed, zero, length},
                               {element})});
  build.MoveTo(join);
  return build.AddParameter(join, Layout::kRef);
}

}  // namespace dawn
