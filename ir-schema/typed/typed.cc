// Typed's naming rules and its verifier.
#include "ir-schema/typed/typed.h"

#include "ir-schema/java/java.h"
#include "ir-schema/primitives.h"
#include "ir-schema/syntax/tree_grammar.h"
#include "ir-schema/typed/views.h"

namespace dawn {
namespace {

// Checks what the tree's grammar cannot say.
class FunctionVerifier {
 public:
  FunctionVerifier(const TypedFunction& function, Stage stage)
      : function_(function), stage_(stage), bound_(function.local_count) {}

  absl::Status Verify(const TypedNode& node) {
    RETURN_IF_ERROR(VerifyNode(node));
    for (const TypedNode* child : node.children)
      RETURN_IF_ERROR(Verify(*child));
    return absl::OkStatus();
  }

 private:
  absl::Status VerifyNode(const TypedNode& node) {
    if (node.type->has_error || node.type->has_unknown)
      return Failure("`", NameOf(node.kind), "` on line ", node.line,
                     " has no type");
    if (HasPassed(stage_, Stage::kEvidence) && !node.arguments.rows.empty())
      return Failure("a row argument is left after `evidence`");
    switch (node.kind) {
      case TypedKind::kWhile:
      case TypedKind::kFor:
      case TypedKind::kForRange:
        RETURN_IF_ERROR(Bind(LoopLabels(node).on_break));
        return Bind(LoopLabels(node).on_continue);
      case TypedKind::kBind:
        return Bind(LocalOf(node));
      case TypedKind::kLabel:
        return Bind(LabelNode(node).label);
      case TypedKind::kLocal:
      case TypedKind::kAssign:
        return RequireBound(LocalOf(node));
      case TypedKind::kExit:
        return RequireBound(ExitNode(node).label);
      case TypedKind::kListPattern:
        return Require(node.value < std::ssize(node.children), node,
                       "a child for its rest");
      case TypedKind::kControlArm:
        return Require(OperandOf(node)->children.size() > 1, node,
                       "a parameter for its continuation");
      case TypedKind::kPropagate:
        return Require(node.arguments.types.size() == 1, node,
                       "one type argument");
      case TypedKind::kStagedFor:
      case TypedKind::kStagedIf:
        return Require(node.arguments.types.size() ==
                               (node.Is(TypedKind::kStagedFor) ? 2 : 1) &&
                           node.arguments.rows.size() == 1,
                       node, "the type arguments and the row of its method");
      case TypedKind::kJavaCallback:
        RETURN_IF_ERROR(
            Require(node.arguments.types.size() == 1 &&
                        node.arguments.types[0]->Is(TypeKind::kFunction),
                    node, "a function type as its type argument"));
        [[fallthrough]];
      case TypedKind::kJava:
      case TypedKind::kJavaCall:
        return Require(JavaStep::Parse(node.text).has_value(), node,
                       "a step into Java as its text");
      case TypedKind::kToJava:
        RETURN_IF_ERROR(Require(node.arguments.types.size() == 1, node,
                                "one type argument"));
        [[fallthrough]];
      case TypedKind::kJavaArray:
      case TypedKind::kJavaCast:
        return Require(JavaSignature::Parse(absl::StrCat("()", node.text.str()))
                           .has_value(),
                       node, "a JVM descriptor as its text");
      case TypedKind::kLambda:
        return node.type->Is(TypeKind::kFunction)
                   ? absl::OkStatus()
                   : Failure("a lambda has no function type");
      case TypedKind::kPrimitive: {
        const PrimitiveInfo* primitive = FindPrimitive(node.text.str());
        if (primitive != nullptr &&
            primitive->parameters.size() == node.children.size())
          return absl::OkStatus();
        return Failure("`", node.text.str(), "` is no primitive of ",
                       node.children.size(), " arguments");
      }
      default:
        return absl::OkStatus();
    }
  }

  static absl::Status Require(bool holds, const TypedNode& node,
                              const char* what) {
    if (holds) return absl::OkStatus();
    return Failure("`", NameOf(node.kind), "` on line ", node.line, " needs ",
                   what);
  }

  absl::Status RequireBound(LocalId local) const {
    if (InRange(local) && bound_[local]) return absl::OkStatus();
    return Failure("local ", local, " is used before it is bound");
  }

  bool InRange(int64_t local) const {
    return local >= 0 && local < function_.local_count;
  }

  absl::Status Bind(int64_t local) {
    if (!InRange(local)) return Failure("local ", local, " is out of range");
    bound_[local] = true;
    return absl::OkStatus();
  }

  const TypedFunction& function_;
  Stage stage_;
  std::vector<bool> bound_;
};

absl::Status VerifyFunction(const TypedFunction& function, Stage stage) {
  if (!function.lambda->Is(TypedKind::kLambda))
    return Failure("the root is not a lambda");
  for (const Generic& generic : function.generics.types) {
    if (HasPassed(stage, Stage::kTraits) && !generic.bounds.empty())
      return Failure("a bound is left after `traits`");
  }
  RETURN_IF_ERROR(VerifyGrammar(*function.lambda, stage));
  return FunctionVerifier(function, stage).Verify(*function.lambda);
}

}  // namespace

std::vector<Type> TypesOf(const std::vector<Parameter>& parameters) {
  std::vector<Type> types;
  types.reserve(parameters.size());
  for (const Parameter& parameter : parameters) types.push_back(parameter.type);
  return types;
}

Symbol DefaultArgumentName(Symbol function, int index) {
  return Suffixed(function, absl::StrCat("$default", index));
}

Symbol DefaultBodyName(Symbol method) { return Suffixed(method, "$default"); }

Symbol ImplMethodName(const Impl& impl, Symbol method) {
  return Qualify(impl.name, ShortName(method));
}

absl::Status Verify(const TypedModule& module, Stage stage) {
  for (const TypedFunction& function : module.functions) {
    absl::Status status = VerifyFunction(function, stage);
    if (!status.ok())
      return Failure("invalid Typed in ", function.name.str(), " at ",
                     function.location.ToString(), ": ", status.message());
  }
  return absl::OkStatus();
}

}  // namespace dawn
