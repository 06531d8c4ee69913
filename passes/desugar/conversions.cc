#include "passes/desugar/conversions.h"

#include <utility>

#include "absl/algorithm/container.h"
#include "passes/desugar/converter.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

class Inserter {
 public:
  Inserter(const Declarations& declarations, Converter& converter,
           TypedModule& module, TypedFunction& function)
      : declarations_(declarations),
        converter_(converter),
        build_(module, function),
        has_variables_(!function.generics.effects.empty()) {}

  void Rewrite(TypedNode*& node) {
    if (has_variables_ &&
        (node->Is(TypedKind::kBind) || node->Is(TypedKind::kLabel)))
      types_[node->value] = node->type;
    Type outer_result = result_;
    if (node->Is(TypedKind::kLambda)) result_ = node->type->result();
    for (TypedNode*& child : node->children) Rewrite(child);
    build_.set_line(node->line);
    if (has_variables_) WidenChildren(*node);
    if (node->Is(TypedKind::kCall)) node = GuardReturns(node);
    result_ = outer_result;
  }

 private:
  void Widen(TypedNode*& value, Type expected) {
    const Conversion* conversion = converter_.Widening(value->type, expected);
    if (conversion == nullptr) return;
    // A lambda that is written here is its own wrapper.
    auto is_null = [](const Conversion* part) { return part == nullptr; };
    if (!value->Is(TypedKind::kLambda) ||
        !absl::c_all_of(conversion->incoming, is_null) ||
        !absl::c_all_of(conversion->outgoing, is_null))
      value = converter_.Convert(conversion, value, build_);
    // The new type tells `evidence` that a variable has met other effects.
    value = build_.Node(TypedKind::kBlock, expected, {value});
  }

  void WidenEach(std::span<TypedNode*> values, std::span<const Type> expected) {
    for (size_t i = 0; i < values.size() && i < expected.size(); ++i)
      Widen(values[i], expected[i]);
  }

  void WidenChildren(TypedNode& node) {
    using enum TypedKind;
    std::span<TypedNode*> children = node.children;
    switch (node.kind) {
      case kCall:
        if (const Signature* callee = declarations_.FindFunction(node.text))
          WidenEach(children,
                    node.arguments.Apply(callee->AsType())->parameters());
        return;
      case kPerform: {
        Symbol operation =
            declarations_.FindEffect(node.text)->operations.at(node.value);
        return WidenEach(
            children, TypesOf(declarations_.GetFunction(operation).parameters));
      }
      case kApply:
        return WidenEach(children.subspan(1), node[0]->type->arguments);
      case kConstruct:
      case kTuple:
        return WidenEach(children,
                         declarations_.FieldsOf(converter_.Revealed(node.type),
                                                static_cast<int>(node.value)));
      case kArray:
        for (TypedNode*& element : children)
          Widen(element, node.type->arguments[0]);
        return;
      case kLet:
        return Widen(children[1], node[0]->type);
      case kIf:
        Widen(children[1], node.type);
        return Widen(children[2], node.type);
      case kMatch:
        for (TypedNode* arm : children.subspan(1))
          Widen(arm->children.back(), node.type);
        return;
      case kBlock:
      case kLabel:
        return Widen(children.back(), node.type);
      case kAssign:
      case kExit:
        return Widen(children[0], types_.at(node.value));
      case kLambda:
      case kReturn:
        return Widen(children.back(), result_);
      default:
        return;
    }
  }

  TypedNode* GuardReturns(TypedNode* call) {
    const Signature* callee =
        absl::c_any_of(call->arguments.rows,
                       [](const Row& row) { return !row.labels.empty(); })
            ? declarations_.FindFunction(call->text)
            : nullptr;
    if (callee == nullptr) return call;
    auto guarded = [&](TypedNode* value, Type declared, bool is_argument) {
      return converter_.Convert(
          converter_.Returning(declared, call->arguments, is_argument), value,
          build_);
    };
    for (size_t i = 0; i < callee->parameters.size(); ++i)
      call->children.at(i) =
          guarded((*call)[i], callee->parameters[i].type, true);
    return guarded(call, callee->result, false);
  }

  const Declarations& declarations_;
  Converter& converter_;
  TypedBuilder build_;
  bool has_variables_;
  // Of each local and label.
  absl::flat_hash_map<int64_t, Type> types_;
  // Of the innermost lambda.
  Type result_ = nullptr;
};

}  // namespace

void InsertConversions(const Declarations& declarations, TypedModule& module) {
  Converter converter(declarations, module);
  for (size_t i = 0, count = module.functions.size(); i < count; ++i) {
    TypedFunction& function = module.functions[i];
    NotePosition(function.location);
    Inserter(declarations, converter, module, function)
        .Rewrite(function.lambda);
  }
}

}  // namespace dawn
