#include "passes/lib/native/array_operations.h"

#include <algorithm>
#include <span>
#include <utility>

#include "passes/lib/native/placement.h"

namespace dawn {
namespace {

Layout ElementLayoutOf(const Instruction& instruction,
                       const Function& function) {
  if (instruction.Is(Op::kArray))
    return function.variables[instruction.arguments[0]];
  return instruction.Is(Op::kElement) ? instruction.shape->layout
                                      : instruction.layouts[0];
}

class ArrayOperation {
 public:
  ArrayOperation(const Instruction& instruction, MemoryBuilder& build)
      : instruction_(instruction),
        arguments_(instruction.arguments),
        result_(instruction.result),
        build_(build),
        element_(ElementLayoutOf(instruction, build.function())) {}

  Var Represent() {
    if (instruction_.Is(Op::kArray)) return Literal();
    if (instruction_.Is(Op::kElement))
      return Load(result_, arguments_[0], arguments_[1], instruction_.field());
    switch (instruction_.primitive) {
      case Primitive::kArrayClaim:
        return arguments_[0];
      case Primitive::kArrayLend:
        if (element_.parts[0] == Layout::kRef)
          build_.Count(Op::kUncount, arguments_[1]);
        return arguments_[1];
      case Primitive::kArrayLength:
        return Length(result_);
      case Primitive::kArrayGet:
        return Load(result_, arguments_[0], arguments_[1], 0);
      case Primitive::kArraySet:
        return Replace(Call("array_unshare", result_, {arguments_[0]}));
      case Primitive::kArrayStore:
        return Replace(arguments_[0]);
      case Primitive::kArrayPush:
        return Push();
      case Primitive::kArrayFilled:
        return Filled();
      case Primitive::kArrayVacate:
        if (std::ranges::count(element_.parts, Layout::kRef) == 0)
          return arguments_[0];
        [[fallthrough]];
      default:
        return Call(InfoOf(instruction_.primitive).name, result_, arguments_);
    }
  }

 private:
  Var Call(const char* name, Var result, Vars arguments) {
    build_.Runtime(name, result, std::move(arguments)).numbers = {
        element_.kind};
    return result;
  }

  Var Length(Var result) {
    return build_.Runtime("array_length", result, {arguments_[0]}).result;
  }

  Var Int(size_t number) {
    return build_.Load(IntConstant(static_cast<int64_t>(number)));
  }

  void AddAccess(Op op, Var result, Vars arguments, size_t part) {
    Instruction& access = build_.Add(
        {.op = op, .result = result, .arguments = std::move(arguments)});
    if (element_.is_row())
      access.numbers = {element_.stride, element_.offsets[part]};
  }

  Var Load(Var result, Var array, Var index, size_t part) {
    AddAccess(Op::kLoadElement, result, {array, index}, part);
    return result;
  }

  // The element, or its parts, are a primitive's last arguments.
  std::span<const Var> GivenParts() const {
    return std::span(arguments_).last(element_.parts.size());
  }

  void Store(Var array, Var index, std::span<const Var> parts) {
    for (size_t i = 0; i < parts.size(); ++i)
      AddAccess(Op::kStoreElement, kNoVar, {array, index, parts[i]}, i);
  }

  Var Literal() {
    Call("array_blank", result_, {Int(arguments_.size())});
    for (size_t i = 0; i < arguments_.size(); ++i)
      Store(result_, Int(i), {&arguments_[i], 1});
    return result_;
  }

  Var Replace(Var array) {
    Vars replaced;
    for (size_t i = 0; i < element_.parts.size(); ++i) {
      if (element_.parts[i] == Layout::kRef)
        replaced.push_back(Load(build_.function().NewVar(Layout::kRef), array,
                                arguments_[1], i));
    }
    Store(array, arguments_[1], GivenParts());
    for (Var old : replaced) build_.Count(Op::kDrop, old);
    return array;
  }

  Var Push() {
    Var end = Length(build_.function().NewVar(Layout::kInt));
    Store(Call("array_extend", result_, {arguments_[0]}), end, GivenParts());
    return result_;
  }

  Var Filled() {
    Call("array_blank", result_, {arguments_[0]});
    // Any bits will do for a scalar that nothing looks at.
    if (std::ranges::all_of(GivenParts(), [&](Var part) {
          return build_.IsUndefined(part) &&
                 build_.function().variables[part] != Layout::kRef;
        }))
      return result_;
    Store(result_, Int(0), GivenParts());
    Call("array_repeat", kNoVar, {result_});
    return result_;
  }

  const Instruction& instruction_;
  const Vars& arguments_;
  Var result_;
  MemoryBuilder& build_;
  ElementPlacement element_;
};

}  // namespace

bool IsArrayOperation(const Instruction& instruction) {
  if (!instruction.Is(Op::kPrimitive))
    return instruction.Is(Op::kArray) || instruction.Is(Op::kElement);
  const PrimitiveInfo& info = InfoOf(instruction.primitive);
  return info.result == PrimitiveType::kArray ||
         (!info.parameters.empty() &&
          info.parameters[0].type == PrimitiveType::kArray);
}

Var RepresentArrayOperation(const Instruction& instruction,
                            MemoryBuilder& build) {
  return ArrayOperation(instruction, build).Represent();
}

}  // namespace dawn
