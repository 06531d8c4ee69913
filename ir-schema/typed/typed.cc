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
      : function_(function),
        allows_rows_(!HasPassed(stage, Stage::kEvidence)),
        bound_(function.local_count) {}

  absl::Status Verify() {
    return Admits(*function_.lambda) ? absl::OkStatus() : fault_;
  }

 private:
  bool Admits(const TypedNode& node) {
    if (!AdmitsAlone(node)) return false;
    for (const TypedNode* child : node.children) {
      if (!Admits(*child)) return false;
    }
    return true;
  }

  [[gnu::noinline]] bool Refuse(auto... parts) {
    fault_ = Failure(parts...);
    return false;
  }

  bool AdmitsAlone(const TypedNode& node) {
    if (node.type->has_error || node.type->has_unknown)
      return RefuseNode(node, "has no type", "");
    if (!allows_rows_ && !node.arguments.rows.empty())
      return Refuse("a row argument is left after `evidence`");
    switch (node.kind) {
      case TypedKind::kWhile:
      case TypedKind::kFor:
      case TypedKind::kForRange:
        return Bind(LoopLabels(node).on_break) &&
               Bind(LoopLabels(node).on_continue);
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
        return Require(node.arguments.types.size() == 1 &&
                           node.arguments.types[0]->Is(TypeKind::kFunction),
                       node, "a function type as its type argument") &&
               RequireStep(node);
      case TypedKind::kJava:
      case TypedKind::kJavaCall:
        return RequireStep(node);
      case TypedKind::kToJava:
        return Require(node.arguments.types.size() == 1, node,
                       "one type argument") &&
               RequireDescriptor(node);
      case TypedKind::kJavaArray:
      case TypedKind::kJavaCast:
        return RequireDescriptor(node);
      case TypedKind::kLambda:
        return node.type->Is(TypeKind::kFunction) ||
               Refuse("a lambda has no function type");
      case TypedKind::kPrimitive:
        return RequirePrimitive(node);
      default:
        return true;
    }
  }

  // What is rare is kept out of the walk, which then needs few registers.
  [[gnu::noinline]] bool RequireStep(const TypedNode& node) {
    return Require(JavaStep::Parse(node.text).has_value(), node,
                   "a step into Java as its text");
  }

  [[gnu::noinline]] bool RequireDescriptor(const TypedNode& node) {
    return Require(
        JavaSignature::Parse(absl::StrCat("()", node.text.str())).has_value(),
        node, "a JVM descriptor as its text");
  }

  [[gnu::noinline]] bool RequirePrimitive(const TypedNode& node) {
    absl::string_view name = node.text.str();
    const PrimitiveInfo* primitive = FindPrimitive(name);
    return (primitive != nullptr &&
            primitive->parameters.size() == node.children.size()) ||
           Refuse("`", name, "` is no primitive of ", node.children.size(),
                  " arguments");
  }

  [[gnu::noinline]] bool RefuseNode(const TypedNode& node, const char* verb,
                                    const char* what) {
    return Refuse("`", NameOf(node.kind), "` on line ", node.line, " ", verb,
                  what);
  }

  bool Require(bool holds, const TypedNode& node, const char* what) {
    return holds || RefuseNode(node, "needs ", what);
  }

  bool RequireBound(LocalId local) {
    return (InRange(local) && bound_[local]) ||
           Refuse("local ", local, " is used before it is bound");
  }

  bool InRange(int64_t local) const {
    return local >= 0 && local < function_.local_count;
  }

  bool Bind(int64_t local) {
    if (!InRange(local)) return Refuse("local ", local, " is out of range");
    bound_[local] = true;
    return true;
  }

  const TypedFunction& function_;
  bool allows_rows_;
  std::vector<bool> bound_;
  absl::Status fault_;
};

absl::Status VerifyFunction(const TypedFunction& function, Stage stage,
                            Grammar<TypedNode>& grammar) {
  if (!function.lambda->Is(TypedKind::kLambda))
    return Failure("the root is not a lambda");
  for (const Generic& generic : function.generics.types) {
    if (HasPassed(stage, Stage::kTraits) && !generic.bounds.empty())
      return Failure("a bound is left after `traits`");
  }
  RETURN_IF_ERROR(grammar.Verify(*function.lambda));
  return FunctionVerifier(function, stage).Verify();
}

}  // namespace

Types TypesOf(const std::vector<Parameter>& parameters) {
  Types types;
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
  Grammar<TypedNode> grammar(stage);
  for (const TypedFunction& function : module.functions) {
    absl::Status status = VerifyFunction(function, stage, grammar);
    if (!status.ok())
      return Failure("invalid Typed in ", function.name.str(), " at ",
                     function.location.ToString(), ": ", status.message());
  }
  return absl::OkStatus();
}

}  // namespace dawn
