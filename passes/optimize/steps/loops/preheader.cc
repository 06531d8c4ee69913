#include "passes/optimize/steps/loops/preheader.h"

#include <utility>

namespace dawn {
namespace {

bool ReadsLength(const Instruction& instruction) {
  return instruction.Is(Primitive::kObjectLength) ||
         instruction.Is(Primitive::kArrayLength) ||
         instruction.Is(Primitive::kStringSize);
}

}  // namespace

Preheader::Preheader(Function& function,
                     const std::vector<const Instruction*>& definitions,
                     BlockId start, BlockId slow, int line)
    : definitions_(definitions), build_(function), slow_(slow) {
  build_.MoveTo(start);
  build_.set_line(line);
}

Preheader::Key Preheader::KeyOf(const Instruction& instruction, Layout layout) {
  return {instruction.op,
          instruction.primitive,
          instruction.shape,
          instruction.constant,
          instruction.Is(Op::kField) ? instruction.field() : 0,
          layout,
          instruction.arguments};
}

Var Preheader::Compute(Instruction instruction, Layout layout) {
  // The loop may not have reached the read, so it must do for any object.
  if (instruction.Is(Primitive::kArrayLength))
    return Compute(Primitive::kObjectLength, instruction.arguments);
  auto [found, is_new] = computed_.try_emplace(KeyOf(instruction, layout));
  if (is_new) {
    found->second = build_.Define(layout, instruction);
    added_[found->second] = std::move(instruction);
  }
  return found->second;
}

Var Preheader::Compute(Primitive primitive, Vars arguments) {
  if (std::optional<Var> folded = Fold(primitive, arguments)) return *folded;
  return Compute({.op = Op::kPrimitive,
                  .arguments = std::move(arguments),
                  .primitive = primitive},
                 LayoutOf(InfoOf(primitive).result, {}));
}

// Enough to keep constant strides constant.
std::optional<Var> Preheader::Fold(Primitive primitive, const Vars& arguments) {
  if (arguments.size() != 2) return std::nullopt;
  std::optional<uint64_t> a = ValueOf(arguments[0]);
  std::optional<uint64_t> b = ValueOf(arguments[1]);
  auto number = [&](uint64_t bits) {
    return Number(static_cast<int64_t>(bits));
  };
  switch (primitive) {
    case Primitive::kIntAdd:
      if (a && b) return number(*a + *b);
      if (a == 0U || b == 0U) return arguments[a == 0U ? 1 : 0];
      break;
    case Primitive::kIntSubtract:
      if (a && b) return number(*a - *b);
      if (b == 0U) return arguments[0];
      break;
    case Primitive::kIntMultiply:
      if (a && b) return number(*a * *b);
      if (a == 0U || b == 0U) return Number(0);
      if (a == 1U || b == 1U) return arguments[a == 1U ? 1 : 0];
      break;
    case Primitive::kIntDivide:
      if (b == 1U) return arguments[0];
      break;
    default:
      break;
  }
  return std::nullopt;
}

Var Preheader::Number(int64_t value) {
  return Compute({.op = Op::kConstant, .constant = IntConstant(value)},
                 Layout::kInt);
}

Var Preheader::Truth() {
  return Compute({.op = Op::kConstant, .constant = ByteConstant(1)},
                 Layout::kByte);
}

Var Preheader::Import(Var var) {
  const Instruction* definition = definitions_[var];
  if (definition == nullptr ||
      !(definition->Is(Op::kConstant) || ReadsLength(*definition) ||
        IsTextCast(*definition) || definition->Is(Primitive::kObjectIsArray)))
    return var;
  Instruction again = *definition;
  for (Var& argument : again.arguments) argument = Import(argument);
  // The first variable stands for all, so that nothing is kept alive for this.
  if (again.Is(Primitive::kArrayLength))
    again.primitive = Primitive::kObjectLength;
  Layout layout = build_.function().variables[var];
  return computed_.try_emplace(KeyOf(again, layout), var).first->second;
}

const Instruction* Preheader::DefinitionOf(Var var) const {
  if (var < definitions_.size()) return definitions_[var];
  auto found = added_.find(var);
  return found == added_.end() ? nullptr : &found->second;
}

std::optional<int64_t> Preheader::ValueOf(Var var) const {
  if (auto found = required_.find(var); found != required_.end())
    return found->second;
  const Instruction* definition = DefinitionOf(var);
  if (definition == nullptr || !definition->Is(Op::kConstant) ||
      definition->constant->kind != ConstantKind::kScalar)
    return std::nullopt;
  return definition->constant->bits;
}

bool Preheader::IsLength(Var var) const {
  const Instruction* definition = DefinitionOf(var);
  return definition != nullptr && ReadsLength(*definition);
}

void Preheader::Require(Var test, bool value) {
  if (ValueOf(test) == (value ? 1 : 0)) return;
  required_[test] = value ? 1 : 0;
  has_tests_ = true;
  BlockId next = build_.function().NewBlock();
  build_.Branch(test, value ? next : slow_, value ? slow_ : next);
  build_.MoveTo(next);
}

void Preheader::RequireWithin(Var index, Var bound) {
  std::optional<uint64_t> a = ValueOf(index);
  std::optional<uint64_t> b = ValueOf(bound);
  if (a && b && *a < *b) return;
  Require(Compute(Primitive::kIntWithin, {index, bound}));
}

bool Preheader::IsWithin(Var index, Var bound) const {
  auto found = computed_.find(KeyOf({.op = Op::kPrimitive,
                                     .arguments = {index, bound},
                                     .primitive = Primitive::kIntWithin},
                                    Layout::kByte));
  return found != computed_.end() && ValueOf(found->second) == 1;
}

}  // namespace dawn
