#include "passes/lib/native/represent.h"

#include <span>
#include <utility>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "absl/strings/str_cat.h"
#include "ir-schema/core/control_flow.h"
#include "passes/lib/native/array_operations.h"
#include "passes/lib/native/memory_builder.h"
#include "passes/lib/native/placement.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

class Representer {
 public:
  explicit Representer(Function& function)
      : function_(function),
        build_(function),
        variables_(function.variables.size()) {}

  void Run() {
    for (BlockId id : BlockOrder(function_)) {
      for (Instruction& instruction : build_.Reopen(id)) {
        for (Var& argument : instruction.arguments) {
          if (Var same = variables_[argument].same_as; same != kNoVar)
            argument = same;
        }
        build_.set_line(instruction.line);
        Rewrite(instruction);
      }
    }
    // Counts are now plain operations, which nothing balances.
    function_.borrowed_in_blocks.clear();
    Compact(function_);
  }

 private:
  struct Variable {
    // Stands for it from here on.
    Var same_as = kNoVar;
    // The object of which it is a field, or the token.
    Var object = kNoVar;
    int offset = 0;
    // Of a token.
    Shape released_as = nullptr;
  };

  const ObjectPlacement& PlacementOf(Shape shape) {
    return placements_.try_emplace(shape, shape).first->second;
  }

  void Rewrite(Instruction& instruction) {
    if (IsArrayOperation(instruction)) {
      variables_[instruction.result].same_as =
          RepresentArrayOperation(instruction, build_);
      return;
    }
    switch (instruction.op) {
      case Op::kConstruct:
        return Construct(instruction);
      case Op::kField:
        return Field(instruction);
      case Op::kDup:
      case Op::kDrop:
        return build_.Count(instruction.op, instruction.arguments[0]);
      case Op::kRelease:
        return Release(instruction);
      case Op::kReuse:
        return Reuse(instruction);
      case Op::kFree:
        return Free(instruction.arguments[0]);
      case Op::kConstant:
      case Op::kUndefined:
        build_.NoteLoad(instruction);
        break;
      case Op::kPrimitive:
        if (instruction.layouts.empty()) break;
        build_.Runtime(absl::StrCat(InfoOf(instruction.primitive).name, "_",
                                    Print(instruction.layouts[0])),
                       instruction.result, instruction.arguments);
        return;
      default:
        break;
    }
    build_.Add(std::move(instruction));
  }

  void Allocate(Var result, const ObjectPlacement& placement, Vars memory) {
    build_.Add(
        {.op = Op::kAllocate,
         .result = result,
         .arguments = std::move(memory),
         .numbers = {placement.words, placement.tag, placement.references}});
    if (placement.count_offset)
      build_.StoreAt(result, *placement.count_offset,
                     build_.Load(IntConstant(placement.reference_count)));
  }

  void Deallocate(Var object, Shape shape) {
    build_.Add({.op = Op::kDeallocate,
                .arguments = {object},
                .numbers = {PlacementOf(shape).words}});
  }

  void Construct(const Instruction& construct) {
    const ObjectPlacement& placement = PlacementOf(construct.shape);
    Allocate(construct.result, placement, {});
    for (size_t i = 0; i < construct.arguments.size(); ++i)
      build_.StoreAt(construct.result, placement.offsets[i],
                     construct.arguments[i]);
  }

  void Field(const Instruction& read) {
    int offset = PlacementOf(read.shape).offsets[read.field()];
    variables_[read.result] = {.object = read.arguments[0], .offset = offset};
    build_.Add({.op = Op::kLoad,
                .result = read.result,
                .arguments = read.arguments,
                .numbers = {offset}});
  }

  // Adds `if (condition) yes() else no()`. Each gives the arguments for the
  // block where they meet, whose parameter is `result`, if there is one.
  template <typename Yes, typename No>
  void Choose(Var condition, Var result, Yes yes, No no) {
    BlockId yes_block = function_.NewBlock();
    BlockId no_block = function_.NewBlock();
    BlockId after = function_.NewBlock();
    if (result != kNoVar) function_.blocks[after].parameters = {result};
    build_.Branch(condition, yes_block, no_block);
    build_.MoveTo(yes_block);
    build_.Jump(after, yes());
    build_.MoveTo(no_block);
    build_.Jump(after, no());
    build_.MoveTo(after);
  }

  Var Null() { return build_.Define(Layout::kRef, {.op = Op::kNull}); }
  Var IsEmpty(Var token) {
    return build_.Prim(Primitive::kHostEqual, {token, Null()});
  }

  // Counts the references among the fields that a RELEASE keeps, or the others.
  void CountFields(const Instruction& release, bool kept, Op op) {
    const Layouts& fields = release.shape->fields;
    std::vector<bool> is_kept(fields.size());
    for (int64_t field : release.numbers) is_kept[field] = true;
    for (size_t i = 0; i < fields.size(); ++i) {
      if (fields[i] != Layout::kRef || is_kept[i] != kept) continue;
      build_.Count(op, build_.LoadAt(Layout::kRef, release.arguments[0],
                                     PlacementOf(release.shape).offsets[i]));
    }
  }

  void Release(const Instruction& release) {
    Var object = release.arguments[0];
    Var token = release.result;
    if (token != kNoVar)
      variables_[token] = {.object = object, .released_as = release.shape};
    Choose(
        build_.Define(Layout::kByte,
                      {.op = Op::kIsUnique, .arguments = {object}}),
        token,
        [&] {
          CountFields(release, false, Op::kDrop);
          if (token != kNoVar) return Vars{object};
          Deallocate(object, release.shape);
          return Vars();
        },
        [&] {
          CountFields(release, true, Op::kDup);
          build_.Count(Op::kUncount, object);
          return token != kNoVar ? Vars{Null()} : Vars();
        });
  }

  // What the token's memory holds already is written only to a new object.
  void Reuse(const Instruction& reuse) {
    const ObjectPlacement& placement = PlacementOf(reuse.shape);
    Var token = reuse.arguments[0];
    std::span<const Var> fields = std::span(reuse.arguments).subspan(1);
    auto store_fields = [&](Var object, bool unchanged) {
      for (size_t i = 0; i < fields.size(); ++i) {
        const Variable& field = variables_[fields[i]];
        if (unchanged == (field.object == variables_[token].object &&
                          field.offset == placement.offsets[i]))
          build_.StoreAt(object, placement.offsets[i], fields[i]);
      }
    };
    Choose(
        IsEmpty(token), reuse.result,
        [&] {
          Var object = function_.NewVar(Layout::kRef);
          Allocate(object, placement, {});
          store_fields(object, true);
          return Vars{object};
        },
        [&] {
          if (Interchangeable(variables_[token].released_as, reuse.shape))
            return Vars{token};
          Var object = function_.NewVar(Layout::kRef);
          Allocate(object, placement, {token});
          return Vars{object};
        });
    store_fields(reuse.result, false);
  }

  void Free(Var token) {
    Choose(
        IsEmpty(token), kNoVar, [] { return Vars(); },
        [&] {
          Deallocate(token, variables_[token].released_as);
          return Vars();
        });
  }

  Function& function_;
  MemoryBuilder build_;
  // Of those that the function came with.
  std::vector<Variable> variables_;
  absl::node_hash_map<Shape, ObjectPlacement> placements_;
};

}  // namespace

void Represent(Function& function) {
  NotePosition(function.location);
  Representer(function).Run();
}

void EnsureRepresented(CoreModule& program, Stage stage) {
  if (HasPassed(stage, Stage::kRepresent)) return;
  for (Function& function : program.functions()) Represent(function);
}

bool IsNearlyAlwaysTrue(const Instruction& instruction) {
  if (!instruction.Is(Op::kRuntime))
    return instruction.Is(Primitive::kObjectIsArray) ||
           instruction.Is(Primitive::kIntWithin);
  const PrimitiveInfo* info = FindPrimitive(instruction.function.str());
  return info != nullptr && instruction.result != kNoVar &&
         (info->primitive == Primitive::kArrayCanSet ||
          info->primitive == Primitive::kArrayCanGrow ||
          info->primitive == Primitive::kArrayCanStore);
}

}  // namespace dawn
