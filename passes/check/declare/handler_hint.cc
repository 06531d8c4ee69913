#include "passes/check/declare/handler_hint.h"

#include <algorithm>
#include <cstddef>
#include <tuple>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "passes/check/declare/speller.h"

namespace dawn::check {
namespace {

// The parameter in which `function` takes code that it handles `effect` for,
// and whose result it passes on. Null when there is none.
const Parameter* BodyOf(const Signature& function, Symbol effect) {
  if (absl::c_linear_search(function.row.labels, effect)) return nullptr;
  for (const Parameter& parameter : function.parameters) {
    Type type = parameter.type;
    if (type->Is(TypeKind::kFunction) && type->parameters().empty() &&
        type->result() == function.result &&
        absl::c_linear_search(type->row.labels, effect))
      return &parameter;
  }
  return nullptr;
}

// A function such as `io.with_fs_real`.
struct Wrapper {
  Symbol effect;
  const Signature* function = nullptr;
  const Parameter* body = nullptr;
};

// The best in the effect's own module. It has no function when there is none,
// or when the effect is the user's, who may want another handler.
Wrapper FindWrapper(ModuleContext& module, Symbol effect) {
  const Interface& home = *module.declarations.FindModule(ModuleOf(effect));
  Wrapper best{effect};
  if (home.package == module.source.package ||
      !module.scope.PathTo(home.module))
    return best;
  auto rank = [](const Signature& function) {
    return std::tuple(!absl::EndsWith(function.name.str(), "_real"),
                      function.parameters.size());
  };
  for (const Signature& function : home.functions) {
    const Parameter* body = BodyOf(function, effect);
    if (body != nullptr && function.visibility == Visibility::kPublic &&
        (best.function == nullptr || rank(function) < rank(*best.function)))
      best = {effect, &function, body};
  }
  return best;
}

std::string CallOf(const Wrapper& wrapper, const std::string& inner,
                   Speller& speller) {
  std::vector<std::string> arguments;
  bool has_skipped = false;
  for (const Parameter& parameter : wrapper.function->parameters) {
    if (parameter.default_kind != DefaultKind::kNone) {
      has_skipped = true;
      continue;
    }
    std::string name = parameter.name.str();
    arguments.push_back((has_skipped ? name + " = " : "") +
                        (&parameter == wrapper.body ? "() => " + inner : name));
  }
  Symbol name = wrapper.function->name;
  return absl::StrCat(speller.Member(ModuleOf(name), ShortName(name)), "(",
                      absl::StrJoin(arguments, ", "), ")");
}

std::string Outline(ModuleContext& module, Symbol effect, Speller& speller) {
  const Effect* declared = module.declarations.FindEffect(effect);
  std::string name(ShortName(effect));
  const Entity* named = module.scope.Find(kTypes, Symbol(name));
  if ((named == nullptr || named->effect != declared) &&
      module.scope.PathTo(ModuleOf(effect)))
    name = speller.Member(ModuleOf(effect), name);
  std::vector<std::string> arms;
  for (Symbol operation : declared->operations) {
    std::vector<std::string> parameters;
    for (const Parameter& parameter :
         module.declarations.GetFunction(operation).parameters)
      parameters.push_back(parameter.name.str());
    arms.push_back(absl::StrCat(ShortName(operation), "(",
                                absl::StrJoin(parameters, ", "),
                                ") => todo()"));
  }
  return Quoted(absl::StrCat("with handle ", name, " { ",
                             absl::StrJoin(arms, ", "), " }"));
}

}  // namespace

std::string HowToHandle(ModuleContext& module, const Row& missing,
                        const Row& allowed) {
  // Choose a handler for each effect, and for those that handlers perform.
  Speller speller(module.scope);
  std::vector<Symbol> effects(missing.labels.begin(), missing.labels.end());
  std::vector<Wrapper> wrappers;
  std::vector<std::string> outlines;
  bool needs_io = false;
  for (size_t i = 0; i < effects.size(); ++i) {
    Wrapper wrapper = FindWrapper(module, effects[i]);
    if (wrapper.function == nullptr) {
      outlines.push_back(Outline(module, effects[i], speller));
      continue;
    }
    wrappers.push_back(wrapper);
    Row performed = wrapper.function->row.Without(allowed);
    needs_io = needs_io || performed.io;
    for (Symbol effect : performed.labels) {
      if (!absl::c_linear_search(effects, effect)) effects.push_back(effect);
    }
  }

  // Nest the wrappers, with those inside that need another. One may handle
  // several effects, and so make another needless.
  absl::c_stable_partition(wrappers, [](const Wrapper& wrapper) {
    return !wrapper.function->row.labels.empty();
  });
  std::string nested = "...";
  for (const Wrapper& wrapper : wrappers) {
    auto covers = [&](const Wrapper& other) {
      const Atoms<Symbol>& handled = other.body->type->row.labels;
      return handled.size() > wrapper.body->type->row.labels.size() &&
             BodyOf(*other.function, wrapper.effect) != nullptr;
    };
    if (absl::c_none_of(wrappers, covers))
      nested = CallOf(wrapper, nested, speller);
  }

  std::vector<std::string> steps;
  if (!wrappers.empty())
    steps.push_back(absl::StrCat("run it under ", Quoted(nested),
                                 needs_io ? ", which needs `!io`" : ""));
  if (!outlines.empty())
    steps.push_back(absl::StrCat("put ", absl::StrJoin(outlines, " and "),
                                 " in a block, on a line before it"));
  return absl::StrJoin(steps, ", and ") + speller.Imports();
}

}  // namespace dawn::check
