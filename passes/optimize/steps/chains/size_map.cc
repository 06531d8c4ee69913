#include <cstdint>
#include <optional>
#include <utility>

#include "passes/lib/core/core_builder.h"
#include "passes/optimize/steps/analyses.h"
#include "passes/optimize/steps/chains/fuse.h"
#include "passes/optimize/steps/chains/stages.h"
#include "passes/optimize/steps/chains/writable_prefix.h"

namespace dawn {
namespace {

using enum Primitive;

// There is one loop, so the function that is mapped is inlined once.
class MapWriter {
 public:
  MapWriter(Function& function, StageParts parts)
      : function_(function),
        build_(function),
        parts_(std::move(parts)),
        input_{parts_.inputs[0].element},
        output_{parts_.element} {}

  void Run(int line) {
    build_.set_line(line);
    Var list = build_.AddParameter(kEntryBlock, Layout::kRef);
    Var closure = build_.AddParameter(kEntryBlock, Layout::kRef);
    Var handlers = build_.AddParameter(kEntryBlock, Layout::kRef);
    Var items = build_.Call(parts_.inputs[0].open, Layout::kRef, {list});
    length_ = build_.Prim(kArrayLength, {items}, input_);
    Var out = Open(items);

    BlockId header = function_.NewBlock();
    BlockId body = function_.NewBlock();
    BlockId exit = function_.NewBlock();
    build_.Jump(header, {Number(0), out});
    build_.MoveTo(header);
    Var index = build_.AddParameter(header, Layout::kInt);
    out = build_.AddParameter(header, Layout::kRef);
    build_.Branch(build_.Prim(kIntLess, {index, length_}), body, exit);
    build_.MoveTo(exit);
    build_.Return(out);

    build_.MoveTo(body);
    Var element = Take(out, index);
    Var code = build_.Field(parts_.model.shape, closure, 0);
    Var mapped = build_.Define(
        output_[0],
        {.op = Op::kCallCode, .arguments = {code, closure, element, handlers}});
    out = build_.Prim(kArrayStore, {out, index, mapped}, output_);
    build_.Jump(header, {build_.Prim(kIntAdd, {index, Number(1)}), out});
  }

 private:
  Var Number(int64_t value) { return build_.Load(IntConstant(value)); }
  Var Blank() {
    return build_.Prim(kArrayFilled, {length_, build_.Undefined(output_[0])},
                       output_);
  }

  // Joins the results that `yes` and `no` write for their cases.
  template <typename Yes, typename No>
  Vars Choose(Var test, const Yes& yes, const No& no) {
    BlockId first = function_.NewBlock();
    BlockId second = function_.NewBlock();
    BlockId join = function_.NewBlock();
    build_.Branch(test, first, second);
    build_.MoveTo(first);
    Vars results = yes();
    build_.Jump(join, results);
    build_.MoveTo(second);
    build_.Jump(join, no());
    build_.MoveTo(join);
    for (Var& result : results)
      result = build_.AddParameter(join, function_.variables[result]);
    return results;
  }

  // Gives the array to store into.
  Var Open(Var items) {
    source_ = items;
    if (input_ != output_) return Blank();
    if (!IsObject(input_[0]))
      return WritablePrefix(build_, items, length_, input_[0]);
    Var claimed = build_.Prim(kArrayClaim, {items}, input_);
    // Neither answer is rare here, so the test is not the bare primitive.
    is_ours_ =
        build_.Prim(kBoolEqual, {build_.Prim(kArrayCanStore, {claimed}, input_),
                                 build_.Load(ByteConstant(1))});
    Vars arrays = Choose(
        is_ours_,
        [&] {
          return Vars{claimed, build_.Load(ArrayConstant({}))};
        },
        [&] {
          return Vars{Blank(), claimed};
        });
    source_ = arrays[1];
    return arrays[0];
  }

  // An object is moved out of its array, so that it may be unshared too.
  Var Take(Var& out, Var index) {
    auto get = [&](Var array) {
      return build_.Prim(kArrayGet, {array, index}, input_);
    };
    if (input_ != output_) return get(source_);
    if (!IsObject(input_[0])) return get(out);
    Vars taken = Choose(
        is_ours_,
        [&] {
          Var element = get(out);
          if (!HoldsReference(input_[0])) return Vars{element, out};
          return Vars{element, build_.Prim(kArrayVacate, {out, index}, input_)};
        },
        [&] {
          return Vars{get(source_), out};
        });
    out = taken[1];
    return taken[0];
  }

  Function& function_;
  CoreBuilder build_;
  StageParts parts_;
  Layouts input_;
  Layouts output_;
  Var length_ = kNoVar;
  Var source_ = kNoVar;
  Var is_ours_ = kNoVar;
};

}  // namespace

bool SizeMap(const StdCalls& calls, Function& function) {
  if (function.attributes.intrinsic != Std::kListMap) return false;
  std::optional<StageParts> parts = FindParts(FunctionView(calls, function));
  if (!parts || !parts->inputs[0].length.empty()) return false;
  int line = parts->model.line;
  function.blocks.clear();
  function.variables.clear();
  function.names.clear();
  MapWriter(function, *std::move(parts)).Run(line);
  return true;
}

}  // namespace dawn
