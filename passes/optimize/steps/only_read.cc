#include "passes/optimize/steps/only_read.h"

#include <algorithm>
#include <cstddef>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"

namespace dawn {
namespace {

// An update copies an array this short, which costs no more than building it.
constexpr size_t kShortArray = 8;
// How many instructions one question may look at.
constexpr int kMaxInstructions = 20000;

class Tracer {
 public:
  Tracer(const CoreModule& program, bool is_finished)
      : program_(program), is_finished_(is_finished) {}

  bool IsOnlyRead(const Function& function, Var var, Constant value) {
    if (!HasArrayToKeep(value) || !seen_.insert({&function, var, value}).second)
      return true;
    for (const Block& block : function.blocks) {
      budget_ -= static_cast<int>(block.instructions.size());
      if (budget_ < 0) return false;
      for (const Instruction& use : block.instructions) {
        for (size_t i = 0; i < use.arguments.size(); ++i) {
          if (use.arguments[i] == var && !Reads(function, use, i, value))
            return false;
        }
      }
    }
    return true;
  }

 private:
  // What a closure holds is shared among its calls anyway.
  bool HasArrayToKeep(Constant value) {
    if (value->kind == ConstantKind::kArray &&
        (!is_finished_ ||
         (value->elements.size() > kShortArray && !value->has_code)))
      return true;
    if (value->elements.empty() ||
        (value->shape != nullptr && value->shape->is_closure()))
      return false;
    if (auto found = has_array_.find(value); found != has_array_.end())
      return found->second;
    bool has = std::ranges::any_of(
        value->elements, [&](Constant part) { return HasArrayToKeep(part); });
    return has_array_[value] = has;
  }

  // An element that is read from an array is shared with that array anyway.
  bool Reads(const Function& function, const Instruction& use, size_t argument,
             Constant value) {
    switch (use.op) {
      case Op::kTag:
        return true;
      case Op::kField:
        // Another shape is read only in code that this value does not reach.
        return value->shape == nullptr ||
               !Interchangeable(value->shape, use.shape) ||
               IsOnlyRead(function, use.result, value->elements[use.field()]);
      case Op::kConstruct:
        return use.shape->is_closure();
      case Op::kPrimitive:
        return InfoOf(use.primitive).is_removable() &&
               ParameterAt(use.primitive, argument).passing ==
                   Passing::kBorrowed;
      case Op::kJump:
        return IsOnlyRead(function,
                          function.blocks[use.targets[0]].parameters[argument],
                          value);
      case Op::kCall: {
        const Function& callee = *program_.Find(use.function);
        return IsOnlyRead(callee, callee.parameters()[argument], value);
      }
      default:
        return false;
    }
  }

  const CoreModule& program_;
  bool is_finished_;
  int budget_ = kMaxInstructions;
  absl::flat_hash_set<std::tuple<const Function*, Var, Constant>> seen_;
  absl::flat_hash_map<Constant, bool> has_array_;
};

}  // namespace

bool IsSafeToShare(const CoreModule& program, const Function& function, Var var,
                   Constant value, bool is_finished) {
  return Tracer(program, is_finished).IsOnlyRead(function, var, value);
}

}  // namespace dawn
