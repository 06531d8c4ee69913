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

  void Rewrite(TypedNode& node) {
    if (has_variables_ && node.Is(TypedKind::kBind))
      types_[LocalOf(node)] = node.type;
    if (has_variables_ && node.Is(TypedKind::kLabel))
      types_[LabelNode(node).label] = node.type;
    Type outer_result = result_;
    if (node.Is(TypedKind::kLambda)) result_ = LambdaNode(node).result;
    for (TypedNode* child : node.children) Rewrite(*child);
    build_.MoveTo(node);
    if (has_variables_) WidenChildren(node);
    if (node.Is(TypedKind::kCall)) GuardReturns(node);
    result_ = outer_result;
  }

 private:
  void Convert(const Conversion* conversion, TypedNode& node) {
    if (conversion == nullptr) return;
    build_.Wrap(node, [&](TypedNode* value) {
      return converter_.Convert(conversion, value, build_);
    });
  }

  void Widen(TypedNode* node, Type expected) {
    const Conversion* conversion = converter_.Widening(node->type, expected);
    if (conversion == nullptr) return;
    // A lambda that is written here is its own wrapper.
    auto is_null = [](const Conversion* part) { return part == nullptr; };
    if (!node->Is(TypedKind::kLambda) ||
        !absl::c_all_of(conversion->incoming, is_null) ||
        !absl::c_all_of(conversion->outgoing, is_null))
      Convert(conversion, *node);
    // The new type tells `evidence` that a variable has met other effects.
    build_.Wrap(*node, [&](TypedNode* value) {
      return build_.Node(TypedKind::kBlock, expected, {value});
    });
  }

  void WidenEach(TypedSpan values, std::span<const Type> expected) {
    for (size_t i = 0; i < values.size() && i < expected.size(); ++i)
      Widen(values[i], expected[i]);
  }

  void WidenChildren(const TypedNode& node) {
    using enum TypedKind;
    switch (node.kind) {
      case kCall: {
        CallNode call(node);
        if (const Signature* callee = declarations_.FindFunction(call.function))
          WidenEach(call.arguments,
                    node.arguments.Apply(callee->AsType())->parameters());
        return;
      }
      case kPerform: {
        PerformNode perform(node);
        const Signature& operation =
            declarations_.GetFunction(declarations_.FindEffect(perform.effect)
                                          ->operations.at(perform.operation));
        return WidenEach(perform.arguments, TypesOf(operation.parameters));
      }
      case kApply: {
        ApplyNode apply(node);
        return WidenEach(apply.arguments, apply.callee->type->arguments);
      }
      case kConstruct:
      case kTuple: {
        auto [tag, fields] = ConstructNode(node);
        return WidenEach(fields, declarations_.FieldsOf(
                                     declarations_.Revealed(node.type), tag));
      }
      case kArray:
        for (TypedNode* element : node.children)
          Widen(element, node.type->arguments[0]);
        return;
      case kLet:
        return Widen(LetNode(node).value, LetNode(node).pattern->type);
      case kIf:
        Widen(IfNode(node).yes, node.type);
        return Widen(IfNode(node).no, node.type);
      case kMatch:
        for (const TypedNode* arm : MatchNode(node).arms)
          Widen(ArmNode(*arm).body, node.type);
        return;
      case kBlock:
        return Widen(BlockNode(node).value, node.type);
      case kLabel:
        return Widen(LabelNode(node).body, node.type);
      case kAssign:
        return Widen(AssignNode(node).value, types_.at(AssignNode(node).local));
      case kExit:
        return Widen(ExitNode(node).value, types_.at(ExitNode(node).label));
      case kLambda:
        return Widen(LambdaNode(node).body, result_);
      case kReturn:
        return Widen(OperandOf(node), result_);
      default:
        return;
    }
  }

  void GuardReturns(TypedNode& node) {
    CallNode call(node);
    const Signature* callee =
        absl::c_any_of(node.arguments.rows,
                       [](const Row& row) { return !row.labels.empty(); })
            ? declarations_.FindFunction(call.function)
            : nullptr;
    if (callee == nullptr) return;
    for (size_t i = 0; i < callee->parameters.size(); ++i)
      Convert(converter_.Returning(callee->parameters[i].type,
                                   node.arguments.Copy(),
                                   /*is_argument=*/true),
              *node.children.at(i));
    Convert(converter_.Returning(callee->result, node.arguments.Copy(),
                                 /*is_argument=*/false),
            node);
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
        .Rewrite(*function.lambda);
  }
}

}  // namespace dawn
