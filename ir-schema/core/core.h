// Core in memory. core.proto documents the fields and operations.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "ir-schema/base/symbol.h"
#include "ir-schema/enums.h"
#include "ir-schema/primitives.h"
#include "ir-schema/rules.h"
#include "ir-schema/stream/stream.h"

namespace dawn {

enum class Layout : uint32_t {
  kRef,
  kInt,
  kFloat,
  kByte,
  kCode,
  kFirstParameter
};
using Layouts = absl::InlinedVector<Layout, 4>;

inline Layout ParameterLayout(int index) {
  return static_cast<Layout>(static_cast<int>(Layout::kFirstParameter) + index);
}
// Negative unless `layout` is a type parameter's.
inline int ParameterIndex(Layout layout) {
  return static_cast<int>(layout) - static_cast<int>(Layout::kFirstParameter);
}
inline Layout Instantiate(Layout layout, const Layouts& arguments) {
  int index = ParameterIndex(layout);
  return index < 0 ? layout : arguments[index];
}
// The layout of a primitive's parameter or result.
Layout LayoutOf(PrimitiveType type, const Layouts& arguments);
// The layout that stands for a Java type, given as its descriptor.
Layout LayoutOfJava(const std::string& type);
std::string Print(Layout layout);

struct ShapeData {
  bool is_closure() const {
    return !fields.empty() && fields[0] == Layout::kCode;
  }
  // Objects with the same count can share memory. Eight bytes make one word.
  int WordCount() const;

  bool operator==(const ShapeData&) const = default;
  template <typename H>
  friend H AbslHashValue(H state, const ShapeData& shape) {
    return H::combine(std::move(state), shape.name, shape.tag, shape.fields);
  }

  Symbol name;
  int tag = 0;
  Layouts fields;
  bool is_only = false;
};
// Shapes and constants are interned, so equal ones are the same pointer.
using Shape = const ShapeData*;
Shape Intern(ShapeData data);
// Whether the two lay out memory alike and have the same tag.
inline bool Interchangeable(Shape a, Shape b) {
  return a->tag == b->tag && a->fields == b->fields;
}

// A link of a suspension's chain, which primitives.h describes.
inline Shape SuspensionLink() {
  static Shape link =
      Intern(ShapeData{Symbol("Frame"), 1, Layouts(3, Layout::kRef)});
  return link;
}

struct ConstantData;
using Constant = const ConstantData*;

struct ConstantData {
  bool operator==(const ConstantData&) const = default;
  template <typename H>
  friend H AbslHashValue(H state, const ConstantData& constant) {
    return H::combine(std::move(state), constant.kind, constant.layout,
                      constant.bits, constant.text, constant.shape,
                      constant.elements);
  }

  ConstantKind kind = ConstantKind::kScalar;
  Layout layout = Layout::kRef;
  int64_t bits = 0;
  Symbol text;
  Shape shape = nullptr;
  std::vector<Constant> elements;
  // Set by `Intern`: whether it holds a code label, and how deeply it nests.
  bool has_code = false;
  int depth = 0;
};

Constant Intern(ConstantData data);
Constant ScalarConstant(Layout layout, int64_t bits);
inline Constant IntConstant(int64_t value) {
  return ScalarConstant(Layout::kInt, value);
}
inline Constant ByteConstant(int value) {
  return ScalarConstant(Layout::kByte, value);
}
Constant TextConstant(Symbol text);
Constant CodeConstant(Symbol function);
Constant ObjectConstant(Shape shape, std::vector<Constant> fields);
Constant ArrayConstant(std::vector<Constant> elements);
// A harmless value of the layout, for a place that nothing will read.
Constant FillerConstant(Layout layout);

// Indexes into a function's `variables` and `blocks`.
using Var = int32_t;
using BlockId = int32_t;
inline constexpr Var kNoVar = -1;
using Vars = absl::InlinedVector<Var, 4>;

inline Subject SubjectOf(Op op) { return RuleOf(op).subject; }
inline bool IsTerminator(Op op) { return RuleOf(op).is_terminator; }

struct Instruction {
  bool Is(Op other) const { return op == other; }
  bool Is(Primitive other) const {
    return op == Op::kPrimitive && primitive == other;
  }
  // Of a FIELD.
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
  int line = 0;
};

struct Block {
  Instruction& terminator() { return instructions.back(); }
  const Instruction& terminator() const { return instructions.back(); }

  Vars parameters;
  std::vector<Instruction> instructions;
};

struct Function {
  const Vars& parameters() const { return blocks[0].parameters; }
  Var NewVar(Layout layout) {
    variables.push_back(layout);
    return static_cast<Var>(variables.size()) - 1;
  }
  BlockId NewBlock() {
    blocks.emplace_back();
    return static_cast<BlockId>(blocks.size()) - 1;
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
  // Until `link`. core.proto describes them.
  std::vector<std::string> instantiations;
  // What the source calls some of the variables.
  std::vector<std::pair<Var, Symbol>> names;
};

inline bool IsInStd(const Function& function) {
  return function.name.str().starts_with("std:");
}
// Whether `closures` made it, only to unpack a closure and call its lambda.
inline bool IsAdapter(const Function& function) {
  return function.name.str().find("$entry") != std::string::npos;
}
// The name of the source function that this one is, or was made from or within.
absl::string_view SourceName(const Function& function);

// One module's functions or, after `link`, the whole program's. A function
// keeps its address while more are added.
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
// Core's text, which docs/guide/passes.md describes.
std::string Print(Constant constant);
std::string Print(const CoreModule& module);
// The heading, and then each block.
std::vector<std::string> PrintParts(const Function& function);
// Does not verify. A failure starts with the line's number and a colon.
absl::StatusOr<std::vector<CoreModule>> ParseCore(absl::string_view text);

}  // namespace dawn
