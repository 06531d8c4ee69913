#include "passes/optimize/steps/specialize.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "passes/lib/core/core_builder.h"

namespace dawn {
namespace {

// These bound what is known of one argument.
constexpr int kMaxObjects = 48;
constexpr int kMaxConstantDepth = 200;
constexpr size_t kMaxParts = 16;

// Builds an argument again in the clone, with a parameter for each unknown
// part.
Var Rebuild(const Known& known, Layout layout, CoreBuilder& build) {
  if (known.constant != nullptr) return build.Load(known.constant);
  if (known.shape == nullptr) {
    const Vars& parameters = build.function().parameters();
    return known.parameter < parameters.size()
               ? parameters[known.parameter]
               : build.AddParameter(kEntryBlock, layout);
  }
  Vars fields;
  for (size_t i = 0; i < known.parts.size(); ++i)
    fields.push_back(Rebuild(known.parts[i], known.shape->fields[i], build));
  return build.Construct(known.shape, fields);
}

void AddSketch(Constant constant, int depth, std::string& sketch) {
  absl::StrAppend(&sketch, constant->bits, constant->text.str(), ",");
  for (size_t i = 0;
       depth > 0 && i < std::min(constant->elements.size(), kMaxParts); ++i)
    AddSketch(constant->elements[i], depth - 1, sketch);
}

}  // namespace

Knowledge::Knowledge(const Function& caller)
    : sources_(caller.variables.size()) {
  for (const Block& block : caller.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (instruction.Is(Op::kConstant) || instruction.Is(Op::kConstruct))
        sources_[instruction.result] = {instruction.constant, instruction.shape,
                                        instruction.arguments};
    }
  }
}

Known Knowledge::Unknown(Var var, Vars& rest) {
  auto parameter =
      static_cast<int>(std::ranges::find(rest, var) - rest.begin());
  if (parameter == rest.size()) rest.push_back(var);
  return {.parameter = parameter};
}

Known Knowledge::Describe(Var var, Vars& rest) const {
  int budget = kMaxObjects;
  return Describe(var, rest, budget);
}

Known Knowledge::Describe(Var var, Vars& rest, int& budget) const {
  const Source& source = sources_[var];
  if (source.constant != nullptr && source.constant->has_code &&
      source.constant->depth <= kMaxConstantDepth)
    return {.constant = source.constant};
  if (source.shape != nullptr && source.arguments.size() <= kMaxParts &&
      --budget >= 0) {
    size_t before = rest.size();
    Known object{.shape = source.shape};
    for (Var field : source.arguments)
      object.parts.push_back(Describe(field, rest, budget));
    if (std::any_of(object.parts.begin(), object.parts.end(),
                    [](const Known& part) { return !part.is_nothing(); }))
      return object;
    rest.resize(before);
  }
  return Unknown(var, rest);
}

int WeightOf(const std::vector<Known>& arguments) {
  int weight = 0;
  for (const Known& known : arguments) {
    if (known.constant != nullptr) weight += known.constant->depth;
    if (known.shape != nullptr) weight += 1 + WeightOf(known.parts);
  }
  return weight;
}

bool LooksInside(const Function& function, Var parameter) {
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      bool only_keeps =
          instruction.Is(Op::kReturn) || instruction.Is(Op::kPrimitive) ||
          instruction.Is(Op::kArray) || instruction.Is(Op::kJava) ||
          (instruction.Is(Op::kConstruct) && !instruction.shape->is_closure());
      if (!only_keeps &&
          std::find(instruction.arguments.begin(), instruction.arguments.end(),
                    parameter) != instruction.arguments.end())
        return true;
    }
  }
  return false;
}

std::string KeyOf(const std::vector<Known>& arguments) {
  std::string key;
  for (const Known& known : arguments) {
    // Both are interned, so an address names a value.
    absl::StrAppend(&key, reinterpret_cast<uintptr_t>(known.constant), ",",
                    reinterpret_cast<uintptr_t>(known.shape), ",",
                    known.parameter, "(", KeyOf(known.parts), ")");
  }
  return key;
}

std::string SketchOf(const std::vector<Known>& arguments) {
  std::string sketch;
  for (const Known& known : arguments) {
    if (known.constant != nullptr) AddSketch(known.constant, 3, sketch);
    absl::StrAppend(&sketch,
                    known.shape != nullptr ? known.shape->name.str() : "", "(",
                    SketchOf(known.parts), ")");
  }
  return sketch;
}

Function Specialize(const Function& original, Symbol name,
                    const std::vector<Known>& arguments) {
  Function clone = CopyOf(original, Derivation::kClone, name);
  clone.attributes.is_cold = original.attributes.is_cold;
  clone.attributes.cannot_fail = original.attributes.cannot_fail;
  // A new entry rebuilds the arguments and jumps to the old one. `propagate`
  // then carries what is known into the body.
  BlockId body = clone.NewBlock();
  std::swap(clone.blocks[0], clone.blocks[body]);
  CoreBuilder build(clone);
  Vars values;
  for (size_t i = 0; i < arguments.size(); ++i)
    values.push_back(Rebuild(
        arguments[i], original.variables[original.parameters()[i]], build));
  build.Jump(body, values);
  return clone;
}

bool CallClones(Function& caller, std::span<const CloneCall> calls) {
  for (const auto& [site, clone, arguments] : calls) {
    Instruction& call = caller.blocks[site.block].instructions[site.index];
    call.function = clone;
    call.arguments = arguments;
  }
  return !calls.empty();
}

}  // namespace dawn
