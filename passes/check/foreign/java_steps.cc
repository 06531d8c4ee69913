#include "passes/check/foreign/java_steps.h"

#include <cstddef>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "passes/lib/diagnostics/diagnostics.h"

namespace dawn::check {
namespace {

JavaStep::Form FormOf(const JavaMethod& method) {
  if (method.member->name == "<init>") return JavaStep::kNew;
  if (method.member->is_static)
    return method.owner->is_interface ? JavaStep::kInterfaceStatic
                                      : JavaStep::kStatic;
  return method.owner->is_interface ? JavaStep::kInterface : JavaStep::kVirtual;
}

// A handle's call has the descriptor of its own arguments (JLS 15.12.3).
std::string OwnJavaType(const JavaClasses& java, Type type) {
  if (type == StringType()) return kJavaString;
  if (type->Is(TypeKind::kBytes)) return "[B";
  return type->Is(TypeKind::kJava) ? java.CastFor(type, type->name.str())
                                   : kJavaObject;
}

}  // namespace

JavaStep StepFor(const JavaClasses& java, const JavaChoice& choice,
                 TypeSpan types) {
  const JavaMethod& method = choice.method;
  JavaStep step{FormOf(method), method.owner->name, method.member->name,
                method.signature};
  std::vector<std::string>& parameters = step.signature.parameters;
  if (method.member->is_polymorphic) {
    parameters.clear();
    for (Type type : types) parameters.push_back(OwnJavaType(java, type));
    return step;
  }
  for (size_t i = 0; i < types.size() && !choice.IsPacked(i); ++i)
    parameters[i] = java.CastFor(types[i], parameters[i]);
  if (step.signature != method.signature) step.declared = {method.signature};
  return step;
}

std::pair<std::string, std::string> ObstacleTo(const JavaClasses& java,
                                               const JavaChoice& choice) {
  const JavaMethod& method = choice.method;
  if (method.member->is_polymorphic && method.member->name == "invokeExact")
    return {
        "`invokeExact` needs the exact type of its result, which a Dawn "
        "call cannot state",
        "call `invoke`, which converts the arguments and the result"};
  if (choice.packs && !java.CanName(method.signature.parameters.back()))
    return {absl::StrCat("the last arguments of ", Quoted(method.Describe()),
                         " go in an array of a class that is not public"),
            "only code in that class's package can make such an array"};
  return {};
}

std::optional<JavaStep> AdapterFor(const JavaClasses& java,
                                   const std::string& interface,
                                   const JavaMethod& method, Type result) {
  JavaStep step{JavaStep::kAdapter, JavaClassOf(interface), method.member->name,
                method.signature};
  std::string& cast = step.signature.result;
  auto serves = [&](const JavaSignature& signature) {
    const JavaClass* wanted = java.ClassOf(signature.result);
    // It takes any reference for an interface.
    return java.IsAssignable(cast, signature.result) ||
           (wanted != nullptr && wanted->is_interface &&
            ScoreJavaArgument(java, {result}, signature.result) > 0);
  };
  if (result->Is(TypeKind::kJava))
    cast = java.CanName(result->name.str()) ? result->name.str()
                                            : java.CastFor(result, cast);
  if (!absl::c_all_of(method.all_signatures, serves)) return std::nullopt;
  if (method.all_signatures != std::vector{step.signature})
    step.declared = method.all_signatures;
  return step;
}

}  // namespace dawn::check
