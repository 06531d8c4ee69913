// Each variable stands for a list of parts. Blocks come in reverse postorder,
// so that list is known before the variable is used.
#include "passes/flatten/flatten.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "passes/flatten/placement.h"
#include "passes/lib/core/clean_up.h"
#include "passes/lib/core/core_builder.h"

namespace dawn {
namespace {

class Flattener {
 public:
  Flattener(Function& function, Placements& placements)
      : function_(function),
        placements_(placements),
        build_(function),
        parts_(function.variables.size()),
        is_undefined_(function.variables.size()),
        follows_try_(function.blocks.size()) {}

  void Run() {
    function_.result = Flattened(function_.result);
    for (BlockId id = kEntryBlock; id < function_.blocks.size(); ++id) {
      std::vector<Instruction> instructions = build_.Reopen(id);
      build_.set_line(instructions[0].line);
      SplitParameters(id);
      for (Instruction& instruction : instructions) {
        build_.set_line(instruction.line);
        Var result = instruction.result;
        Vars parts = Rewrite(std::move(instruction));
        if (result != kNoVar) parts_[result] = std::move(parts);
      }
    }
  }

 private:
  void SplitParameters(BlockId id) {
    for (Var old : std::exchange(function_.blocks[id].parameters, {})) {
      Layout layout = function_.variables[old];
      if (!IsValue(layout)) {
        function_.blocks[id].parameters.push_back(old);
        parts_[old] = {old};
      } else if (follows_try_[id]) {
        parts_[old] =
            build_.TakeParts(build_.AddParameter(id, Flattened(layout)));
      } else {
        for (Layout part : PartsOf(layout))
          parts_[old].push_back(build_.AddParameter(id, part));
      }
    }
  }

  Vars Spread(const Vars& vars) const {
    Vars spread;
    for (Var var : vars)
      spread.insert(spread.end(), parts_[var].begin(), parts_[var].end());
    return spread;
  }

  // Gives the parts of its result.
  Vars Rewrite(Instruction instruction) {
    switch (instruction.op) {
      case Op::kConstant:
        return Load(std::move(instruction));
      case Op::kUndefined:
        is_undefined_[instruction.result] = true;
        return build_.UndefinedParts(function_.variables[instruction.result]);
      case Op::kConstruct:
        return Construct(std::move(instruction));
      case Op::kField:
        return Read(std::move(instruction));
      case Op::kTag:
        return Tag(std::move(instruction));
      case Op::kArray:
        return Array(std::move(instruction));
      case Op::kPrimitive:
        if (!instruction.layouts.empty() && IsValue(instruction.layouts[0]))
          return RunPrimitive(std::move(instruction));
        break;
      case Op::kTry:
        follows_try_[instruction.targets[0]] = true;
        break;
      default:
        break;
    }
    return Keep(std::move(instruction));
  }

  // Passes the parts of its arguments, and takes those of its result.
  Vars Keep(Instruction instruction) {
    instruction.arguments = Spread(instruction.arguments);
    Var result = instruction.result;
    if (result != kNoVar && IsValue(function_.variables[result]))
      result = instruction.result =
          function_.NewVar(Flattened(function_.variables[result]));
    build_.Add(std::move(instruction));
    return result == kNoVar ? Vars() : build_.TakeParts(result);
  }

  Vars Load(Instruction load) {
    if (!load.constant->has_value) return Keep(std::move(load));
    Layouts layouts = PartsOf(load.constant->layout);
    Vars parts;
    for (Constant part : placements_.PartsOfConstant(load.constant))
      parts.push_back(part != nullptr
                          ? build_.Load(part)
                          : build_.Undefined(layouts[parts.size()]));
    return parts;
  }

  Vars Construct(Instruction construct) {
    const Placement& placement = placements_.Of(construct.shape);
    if (placement.object != nullptr) {
      construct.shape = placement.object;
      return Keep(std::move(construct));
    }
    Vars parts(placement.parts.size(), kNoVar);
    if (placement.has_tag)
      parts[0] = build_.Load(IntConstant(construct.shape->tag));
    for (size_t field = 0; field < construct.arguments.size(); ++field) {
      const Vars& own = parts_[construct.arguments[field]];
      for (size_t i = 0; i < own.size(); ++i)
        parts[placement.places[field][i]] = own[i];
    }
    for (size_t i = 0; i < parts.size(); ++i) {
      if (parts[i] == kNoVar) parts[i] = build_.Undefined(placement.parts[i]);
    }
    return parts;
  }

  Vars Read(Instruction read) {
    const Placement& placement = placements_.Of(read.shape);
    const std::vector<int>& places = placement.places[read.field()];
    const Vars& whole = parts_[read.arguments[0]];
    if (placement.object != nullptr &&
        !IsValue(function_.variables[read.result])) {
      read.shape = placement.object;
      read.numbers = {places[0]};
      return Keep(std::move(read));
    }
    Vars parts;
    for (int place : places)
      parts.push_back(placement.object != nullptr
                          ? build_.Field(placement.object, whole[0], place)
                          : whole[place]);
    return parts;
  }

  Vars Tag(Instruction tag) {
    Layout layout = function_.variables[tag.arguments[0]];
    if (!IsValue(layout)) return Keep(std::move(tag));
    return {ValueLayoutOf(layout).variants.size() > 1
                ? parts_[tag.arguments[0]][0]
                : build_.Load(IntConstant(0))};
  }

  Vars Array(Instruction literal) {
    Layout row = Flattened(function_.variables[literal.arguments[0]]);
    if (!IsValue(row)) return Keep(std::move(literal));
    Var array = build_.Prim(
        Primitive::kArrayNew,
        {build_.Load(IntConstant(std::ssize(literal.arguments)))}, {row});
    for (Var element : literal.arguments) {
      Vars arguments = parts_[element];
      arguments.insert(arguments.begin(), array);
      array = build_.Prim(Primitive::kArrayPush, std::move(arguments), {row});
    }
    return {array};
  }

  Vars RunPrimitive(Instruction call) {
    Layout row = call.layouts[0] = Flattened(call.layouts[0]);
    if (!IsValue(row)) return Keep(std::move(call));
    if (call.Is(Primitive::kArrayGet))
      return ReadElement(ShapeOfRow(row), Spread(call.arguments));
    if (call.Is(Primitive::kArrayLend))
      return Lend(parts_[call.arguments[0]][0], parts_[call.arguments[1]]);
    return TakesRows(call.primitive) ? Keep(std::move(call))
                                     : RunBoxed(call, row);
  }

  Vars ReadElement(Shape row, const Vars& place) {
    Vars parts;
    for (Layout part : row->fields)
      parts.push_back(build_.Define(part, {.op = Op::kElement,
                                           .arguments = place,
                                           .shape = row,
                                           .numbers = {std::ssize(parts)}}));
    return parts;
  }

  Vars Lend(Var array, Vars parts) {
    for (Var& part : parts) {
      if (function_.variables[part] == Layout::kRef)
        part =
            build_.Prim(Primitive::kArrayLend, {array, part}, {Layout::kRef});
    }
    return parts;
  }

  // A cell has one word, so it holds a value in an object.
  Vars RunBoxed(const Instruction& call, Layout row) {
    Shape box = BoxOfParts(PartsOf(row));
    Vars arguments;
    for (Var argument : call.arguments) {
      if (!IsValue(function_.variables[argument])) {
        arguments.push_back(parts_[argument][0]);
      } else {
        arguments.push_back(is_undefined_[argument]
                                ? build_.Undefined(Layout::kRef)
                                : build_.Construct(box, parts_[argument]));
      }
    }
    Var result = build_.Prim(call.primitive, arguments, {Layout::kRef});
    if (InfoOf(call.primitive).result != PrimitiveType::kElement)
      return {result};
    Vars parts;
    for (int i = 0; i < box->fields.size(); ++i)
      parts.push_back(build_.Field(box, result, i));
    return parts;
  }

  Function& function_;
  Placements& placements_;
  CoreBuilder build_;
  std::vector<Vars> parts_;
  std::vector<bool> is_undefined_;
  std::vector<bool> follows_try_;
};

}  // namespace

void Flatten(CoreModule& program) {
  Placements placements;
  for (Function& function : program.functions()) {
    // Its value is a constant by now, and may be several.
    if (function.role == Role::kComptime) function.role = Role::kOrdinary;
    Compact(function);
    Flattener(function, placements).Run();
    // Most readers of a value look at only some of its parts.
    while (CleanUp(function)) {
    }
    Compact(function);
  }
}

}  // namespace dawn
