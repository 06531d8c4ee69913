// Appends Core instructions to a function.
#pragma once

#include <utility>
#include <vector>

#include "ir-schema/core/core.h"

namespace dawn {

class CoreBuilder {
 public:
  // Starts in the entry block, which it adds if there is none.
  explicit CoreBuilder(Function& function) : function_(function) {
    if (function.blocks.empty()) function.NewBlock();
  }

  Function& function() const { return function_; }
  BlockId block() const { return block_; }
  void MoveTo(BlockId block) { block_ = block; }
  // Moves to `block` and takes out its instructions, to be added back changed.
  std::vector<Instruction> Reopen(BlockId block) {
    block_ = block;
    return std::exchange(function_.blocks[block].instructions, {});
  }
  void set_line(int line) { line_ = line; }

  Var AddParameter(BlockId block, Layout layout);
  // The reference lasts until the next instruction or block is added.
  Instruction& Add(Instruction instruction);
  // Gives the instruction a new result.
  Var Define(Layout layout, Instruction instruction);

  Var Load(Constant constant) {
    return Define(constant->layout,
                  {.op = Op::kConstant, .constant = constant});
  }
  Var Undefined(Layout layout) {
    return Define(layout, {.op = Op::kUndefined});
  }
  Var Call(Symbol function, Layout result, Vars arguments,
           Layouts layouts = {}) {
    return Define(result, {.op = Op::kCall,
                           .arguments = std::move(arguments),
                           .function = function,
                           .layouts = std::move(layouts)});
  }
  Var Prim(Primitive primitive, Vars arguments, Layouts layouts = {});
  Var Construct(Shape shape, Vars fields) {
    return Define(
        shape->layout,
        {.op = Op::kConstruct, .arguments = std::move(fields), .shape = shape});
  }
  Var Field(Shape shape, Var object, int index) {
    return Define(shape->fields[index], {.op = Op::kField,
                                         .arguments = {object},
                                         .shape = shape,
                                         .numbers = {index}});
  }

  // After `flatten`: takes the parts of what a call gave. Of a basic layout
  // that is the variable itself.
  Vars TakeParts(Var result);
  // Stands for a result that nothing will look at, in a RETURN after `flatten`.
  Vars UndefinedParts(Layout layout);

  void Jump(BlockId target, Vars arguments = {}) {
    Add({.op = Op::kJump,
         .arguments = std::move(arguments),
         .targets = {target}});
  }
  void Branch(Var condition, BlockId yes, BlockId no) {
    Add({.op = Op::kSwitch,
         .arguments = {condition},
         .numbers = {1},
         .targets = {yes, no}});
  }
  void Return(Var value) { Return(Vars{value}); }
  void Return(Vars parts) {
    Add({.op = Op::kReturn, .arguments = std::move(parts)});
  }

 private:
  Function& function_;
  BlockId block_ = kEntryBlock;
  int line_ = 0;
};

// Only a closure can hold a code label, so one that must be stored goes in
// this.
Shape BareClosure();

// An object whose fields have these layouts, and mean nothing more.
Shape BoxOfParts(const Layouts& parts);

// A reference that holds a value of any layout. A reference is its own box.
Var Box(Var value, CoreBuilder& build);
Var Unbox(Var boxed, Layout layout, CoreBuilder& build);

// 0 to count - 1 as type arguments: what a function passes to call itself.
Layouts OwnTypeArguments(const Function& function);

// Gives each target of a SWITCH a block of its own, for code on that edge.
void SplitEdges(Function& function);

// Rebuilds `function` with its reachable blocks, in reverse postorder, and with
// the variables that it still defines, numbered from 0.
void Compact(Function& function);

}  // namespace dawn
