#include "passes/split/long_lists.h"

#include <algorithm>
#include <span>

#include "ir-schema/core/method_size.h"

namespace dawn {
namespace {

// A JVM method takes 255 words, and an Int is two.
constexpr size_t kRunLength = 64;
// As many as a byte has values, so only a switch on an Int is ever cut.
constexpr size_t kMostCases = 256;

// The first value stays out of the runs, as it may be a closure or its label.
template <typename List, typename Pack>
List Packed(const List& values, const Pack& pack) {
  List packed = {values[0]};
  for (size_t at = 1; at < values.size(); at += kRunLength)
    packed.push_back(
        pack(List(values.begin() + at,
                  values.begin() + std::min(at + kRunLength, values.size()))));
  return packed;
}

Shape RunShape(Layouts fields) {
  return Intern(ShapeData{Symbol("run"), 0, std::move(fields), true});
}

Shape RunShape(const Function& function, const Vars& run) {
  Layouts fields;
  for (Var var : run) fields.push_back(function.variables[var]);
  return RunShape(fields);
}

Shape OuterShape(Shape shape) {
  ShapeData outer = *shape;
  outer.fields =
      Packed(shape->fields, [](const Layouts&) { return Layout::kRef; });
  return Intern(std::move(outer));
}

Vars PackValues(Vars values, CoreBuilder& build) {
  while (values.size() > kLongestList)
    values = Packed(values, [&](const Vars& run) {
      return build.Construct(RunShape(build.function(), run), run);
    });
  return values;
}

// Gives the parameters to declare instead, and adds the reads that define
// these.
Vars UnpackParameters(const Vars& parameters, CoreBuilder& build) {
  if (parameters.size() <= kLongestList) return parameters;
  std::vector<Instruction> reads;
  Vars runs = Packed(parameters, [&](const Vars& run) {
    Var tuple = build.function().NewVar(Layout::kRef);
    Shape shape = RunShape(build.function(), run);
    for (int i = 0; i < run.size(); ++i)
      reads.push_back({.op = Op::kField,
                       .result = run[i],
                       .arguments = {tuple},
                       .shape = shape,
                       .numbers = {i}});
    return tuple;
  });
  Vars declared = UnpackParameters(runs, build);
  for (Instruction& read : reads) build.Add(std::move(read));
  return declared;
}

void AddField(Instruction read, CoreBuilder& build) {
  Shape shape = read.shape;
  if (shape->fields.size() <= kLongestList) {
    build.Add(std::move(read));
    return;
  }
  read.shape = OuterShape(shape);
  if (read.field() == 0) return AddField(std::move(read), build);
  size_t run = (read.field() - 1) / kRunLength;
  size_t first = 1 + run * kRunLength;
  Var tuple = build.function().NewVar(Layout::kRef);
  AddField({.op = Op::kField,
            .result = tuple,
            .arguments = read.arguments,
            .shape = read.shape,
            .numbers = {static_cast<int64_t>(1 + run)}},
           build);
  Layouts fields(shape->fields.begin() + first,
                 shape->fields.begin() +
                     std::min(first + kRunLength, shape->fields.size()));
  build.Add({.op = Op::kField,
             .result = read.result,
             .arguments = {tuple},
             .shape = RunShape(fields),
             .numbers = {static_cast<int64_t>(read.field() - first)}});
}

void AddPushes(const Instruction& array, CoreBuilder& build) {
  Layouts element = {build.function().variables[array.arguments[0]]};
  Var so_far = build.Prim(
      Primitive::kArrayNew,
      {build.Load(IntConstant(static_cast<int64_t>(array.arguments.size())))},
      element);
  for (Var value : array.arguments)
    so_far = build.Prim(Primitive::kArrayPush, {so_far, value}, element);
  build.function().blocks[build.block()].instructions.back().result =
      array.result;
}

using Case = std::pair<int64_t, BlockId>;

// `cases` are sorted.
void AddSearch(Var value, std::span<const Case> cases, BlockId otherwise,
               CoreBuilder& build) {
  if (cases.size() <= kMostCases) {
    Instruction choice{.op = Op::kSwitch, .arguments = {value}};
    for (auto [number, target] : cases) {
      choice.numbers.push_back(number);
      choice.targets.push_back(target);
    }
    choice.targets.push_back(otherwise);
    build.Add(std::move(choice));
    return;
  }
  size_t half = cases.size() / 2;
  BlockId below = build.function().NewBlock();
  BlockId above = build.function().NewBlock();
  build.Branch(build.Prim(Primitive::kIntLess,
                          {value, build.Load(IntConstant(cases[half].first))}),
               below, above);
  build.MoveTo(below);
  AddSearch(value, cases.first(half), otherwise, build);
  build.MoveTo(above);
  AddSearch(value, cases.subspan(half), otherwise, build);
}

}  // namespace

Constant ListShortener::Shorten(Constant constant) {
  if (constant->elements.empty()) return constant;
  if (auto known = constants_.find(constant); known != constants_.end())
    return known->second;
  std::vector<Constant> parts;
  for (Constant element : constant->elements) parts.push_back(Shorten(element));
  Shape shape = constant->shape;
  for (; shape != nullptr && parts.size() > kLongestList;
       shape = OuterShape(shape)) {
    parts = Packed(parts, [](const std::vector<Constant>& run) {
      return ObjectConstant(RunShape(Layouts(run.size())), run);
    });
  }
  return constants_[constant] = shape != nullptr ? ObjectConstant(shape, parts)
                                                 : ArrayConstant(parts);
}

void ListShortener::Add(Instruction instruction, CoreBuilder& build) {
  Vars& arguments = instruction.arguments;
  build.set_line(instruction.line);
  switch (instruction.op) {
    case Op::kField:
      return AddField(std::move(instruction), build);
    case Op::kConstant:
      instruction.constant = Shorten(instruction.constant);
      break;
    case Op::kArray:
      if (arguments.size() > kLongestList) return AddPushes(instruction, build);
      break;
    case Op::kSwitch: {
      if (instruction.numbers.size() <= kMostCases) break;
      std::vector<Case> cases;
      for (size_t i = 0; i < instruction.numbers.size(); ++i)
        cases.emplace_back(instruction.numbers[i], instruction.targets[i]);
      std::sort(cases.begin(), cases.end());
      return AddSearch(arguments[0], cases, instruction.targets.back(), build);
    }
    case Op::kCallCode: {
      Var label = arguments[0];
      arguments = PackValues({arguments.begin() + 1, arguments.end()}, build);
      arguments.insert(arguments.begin(), label);
      break;
    }
    case Op::kJava:
    case Op::kElement:
      break;
    default:
      while (instruction.shape != nullptr &&
             instruction.shape->fields.size() > kLongestList)
        instruction.shape = OuterShape(instruction.shape);
      arguments = PackValues(arguments, build);
  }
  build.Add(std::move(instruction));
}

void ListShortener::Shorten(Function& function) {
  CoreBuilder build(function);
  for (BlockId block = kEntryBlock,
               count = static_cast<BlockId>(function.blocks.size());
       block < count; ++block) {
    std::vector<Instruction> instructions = build.Reopen(block);
    function.blocks[block].parameters =
        UnpackParameters(function.blocks[block].parameters, build);
    for (Instruction& instruction : instructions)
      Add(std::move(instruction), build);
  }
}

}  // namespace dawn
