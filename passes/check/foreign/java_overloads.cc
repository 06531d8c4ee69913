#include "passes/check/foreign/java_overloads.h"

#include "absl/algorithm/container.h"
#include "passes/lib/typed/java_types.h"
#include "passes/lib/typed/std_types.h"

namespace dawn {
namespace {

constexpr int kExact = 4;

// The first of `ranked` is exact, and each next one is a point worse.
int Rank(const std::string& parameter,
         std::initializer_list<absl::string_view> ranked) {
  const auto* found = absl::c_find(ranked, parameter);
  return found == ranked.end()
             ? 0
             : kExact - static_cast<int>(found - ranked.begin());
}

int ScoreFunction(const JavaClasses& classes, const JavaArgument& argument,
                  const std::string& parameter) {
  std::optional<JavaMethod> method = classes.SingleMethodOf(parameter);
  size_t arity = argument.type != nullptr ? argument.type->parameters().size()
                                          : argument.lambda_arity;
  if (!method || method->signature.parameters.size() != arity) return 0;
  if (argument.type == nullptr) return 1;
  // A wrong type still matches, so that the error can say what is wrong with
  // it.
  int score = 1;
  for (size_t i = 0; i < arity; ++i)
    score += argument.type->arguments[i] ==
                     DawnTypeOf(method->signature.parameters[i])
                 ? 1
                 : 0;
  Type result = argument.type->result();
  if (result == UnitType() || result == NeverType())
    return score + (method->signature.result == "V" ? kExact : 0);
  return score + ScoreJavaArgument(classes, {result}, method->signature.result);
}

}  // namespace

std::string JavaChoice::ParameterFor(size_t argument) const {
  const std::vector<std::string>& parameters = method.signature.parameters;
  return IsPacked(argument) ? parameters.back().substr(1)
                            : parameters[argument];
}

int ScoreJavaArgument(const JavaClasses& classes, const JavaArgument& argument,
                      const std::string& parameter) {
  Type type = argument.type;
  if (type == nullptr || type->Is(TypeKind::kFunction))
    return ScoreFunction(classes, argument, parameter);
  if (IsList(type))
    return Rank(parameter, {"Ljava/util/List;", "Ljava/util/Collection;",
                            "Ljava/lang/Iterable;"});
  switch (type->kind) {
    case TypeKind::kNever:
      return 1;
    case TypeKind::kInt:
      return Rank(parameter, {"J", "I", "S", "B"});
    case TypeKind::kFloat:
      return Rank(parameter, {"D", "F"});
    case TypeKind::kBool:
      return Rank(parameter, {"Z"});
    case TypeKind::kBytes:
      return Rank(parameter, {"[B", kJavaObject});
    case TypeKind::kString:
      return std::max(
          Rank(parameter, {kJavaString, "Ljava/lang/CharSequence;"}),
          classes.IsAssignable(kJavaString, parameter) ? 1 : 0);
    case TypeKind::kJava:
      if (type->name == parameter) return kExact;
      // All supertypes tie, but an array is better taken as an array.
      return classes.IsAssignable(type->name.str(), parameter)
                 ? (parameter[0] == '[' ? 2 : 1)
                 : 0;
    default:
      return 0;
  }
}

std::vector<JavaChoice> ChooseOverload(
    const JavaClasses& classes, const std::vector<JavaMethod>& methods,
    const std::vector<JavaArgument>& arguments) {
  std::vector<JavaChoice> best;
  int best_score = 0;
  for (bool packs : {false, true}) {
    if (!best.empty()) break;
    for (const JavaMethod& method : methods) {
      size_t count = method.signature.parameters.size();
      if (packs ? !method.member->is_varargs || count == 0 ||
                      arguments.size() + 1 < count
                : arguments.size() != count || method.member->is_polymorphic)
        continue;
      JavaChoice choice{method, packs};
      int total = 1;
      for (size_t i = 0; i < arguments.size() && total > 0; ++i) {
        int score =
            ScoreJavaArgument(classes, arguments[i], choice.ParameterFor(i));
        total = score == 0 ? 0 : total + score;
      }
      if (total > best_score) best.clear();
      if (total > 0 && total >= best_score) best.push_back(choice);
      best_score = std::max(best_score, total);
    }
  }
  return best;
}

}  // namespace dawn
