// Core in memory. core.proto documents the fields and operations.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "ir-schema/base/diagnostic.h"
#include "ir-schema/base/status.h"
#include "ir-schema/core/constant.h"
#include "ir-schema/pipeline/pipeline.h"
#include "ir-schema/rules.h"
#include "ir-schema/std_table.h"

namespace dawn {

// Indexes into a function's `variables` and `blocks`. Each serves as an
// integer, but neither an integer nor the other serves as it.
enum Var : int32_t { kNoVar = -1 };
enum BlockId : int32_t { kNoBlock = -1, kEntryBlock = 0 };
inline Var& operator++(Var& var) { return var = static_cast<Var>(var + 1); }
inline BlockId& operator++(BlockId& block) {
  return block = static_cast<BlockId>(block + 1);
}
// Where an id goes when its function is appended to another, from `first` on.
template <typename Id>
Id Shifted(Id id, Id first) {
  return static_cast<Id>(id + first);
}
using Vars = absl::InlinedVector<Var, 4>;
using BlockIds = absl::InlinedVector<BlockId, 4>;

inline Subject SubjectOf(Op op) { return RuleOf(op).subject; }
inline bool IsTerminator(Op op) { return RuleOf(op).is_terminator; }

struct Instruction {
  bool Is(Op other) const { return op == other; }
  bool Is(Primitive other) const {
    return op == Op::kPrimitive && primitive == other;
  }
  // A CONSTANT or an UNDEFINED, which an emitter writes where it is used.
  bool is_load() const { return op == Op::kConstant || op == Op::kUndefined; }
  // Whether a reference result has no count, and lives by the first argument.
  bool lends_result() const {
    return op == Op::kField || op == Op::kElement ||
           (op == Op::kPrimitive && InfoOf(primitive).lends_result);
  }
  // Of a FIELD, a PART or an ELEMENT.
  int field() const { return static_cast<int>(numbers[0]); }

  Op op = Op::kUnreachable;
  Var result = kNoVar;
  Vars arguments;
  // The subject is one of these four. A foreign one is kept as `function`.
  Symbol function;
  Primitive primitive = Primitive::kIntAdd;
  Shape shape = nullptr;
  Constant constant = nullptr;
  // The type arguments of a function or primitive.
  Layouts layouts;
  absl::InlinedVector<int64_t, 1> numbers;
  absl::InlinedVector<BlockId, 2> targets;
  // Negative for one of traced_line.h.
  int line = 0;
};

struct Block {
  Instruction& terminator() { return instructions.back(); }
  const Instruction& terminator() const { return instructions.back(); }

  Vars parameters;
  std::vector<Instruction> instructions;
};

struct Origin {
  bool Has(Derivation derivation) const {
    return (derivations >> static_cast<int>(derivation) & 1) != 0;
  }
  void Add(Derivation derivation) {
    derivations |= 1U << static_cast<int>(derivation);
  }

  Symbol module;
  Symbol name;
  bool in_std = false;
  uint32_t derivations = 0;
};

struct Attributes {
  bool is_cold = false;
  bool cannot_fail = false;
  std::optional<Std> intrinsic;
  bool is_part = false;
  bool parts_guard = false;
  bool parts_suspend = false;
};

struct Instantiation {
  bool operator==(const Instantiation&) const = default;

  Symbol callee;
  std::vector<Constant> types;
};

struct Function {
  const Vars& parameters() const { return blocks[0].parameters; }
  Var NewVar(Layout layout) {
    variables.push_back(layout);
    return static_cast<Var>(variables.size() - 1);
  }
  BlockId NewBlock() {
    blocks.emplace_back();
    return static_cast<BlockId>(blocks.size() - 1);
  }
  int InstructionCount() const;

  Symbol name;
  Role role = Role::kOrdinary;
  std::string title;
  Location location;
  int type_parameter_count = 0;
  Layout result = Layout::kByte;
  std::vector<Layout> variables;
  std::vector<Block> blocks;
  Origin origin;
  Attributes attributes;
  // The positions of the borrowed parameters, in order.
  std::vector<int> borrowed;
  // The borrowed parameters of the other blocks, in order.
  std::vector<Var> borrowed_in_blocks;
  std::vector<Instantiation> instantiations;
  Symbol fallback;
  // What the source calls some of the variables.
  std::vector<std::pair<Var, Symbol>> names;
};

// A function with no body yet, which has `source`'s origin, location, type
// parameters and result. It has no attributes until the caller vouches for
// them.
Function DerivedFrom(const Function& source, Derivation derivation,
                     Symbol name);
// The same, with `source`'s body.
Function CopyOf(const Function& source, Derivation derivation, Symbol name);

// What an emitter writes for an instruction that `is_load`.
Constant LoadedBy(const Instruction& load, const Function& function);

// What a backtrace calls it. A user's pass may give a function no origin.
inline Symbol ShownName(const Function& function) {
  return function.origin.name.empty() ? function.name : function.origin.name;
}

inline bool IsShownInBacktrace(const Function& function) {
  return !function.origin.in_std && !function.location.path.empty() &&
         !function.origin.Has(Derivation::kAdapter);
}

// Whether it has no RETURN, as with `panic`.
bool NeverReturns(const Function& function);

// One module's functions or, after `link`, a unit's or the whole program's. A
// function keeps its address while more are added.
class CoreModule {
 public:
  explicit CoreModule(Symbol name = Symbol()) : name_(name) {}

  Symbol name() const { return name_; }
  std::deque<Function>& functions() { return functions_; }
  const std::deque<Function>& functions() const { return functions_; }

  Function& Add(Function function);
  // -1 and null when there is none.
  int IndexOf(Symbol name) const;
  const Function* Find(Symbol name) const;
  const Function* FindMain() const;

 private:
  Symbol name_;
  std::deque<Function> functions_;
  absl::flat_hash_map<Symbol, int> indexes_;
};

// Checks `module` as the output of `stage`.
absl::Status Verify(const CoreModule& module, Stage stage);
// The first part of that: operands, layouts and definitions, but not what the
// values may be or who owns them.
absl::Status VerifyForm(const CoreModule& module, Stage stage);
// Core's text, which docs/guide/passes.md describes.
std::string Print(Constant constant);
std::string Print(const CoreModule& module);
// The heading, and then each block.
std::vector<std::string> PrintParts(const Function& function);
// Does not verify. A failure starts with the line's number and a colon.
absl::StatusOr<std::vector<CoreModule>> ParseCore(absl::string_view text);

}  // namespace dawn
