#include "passes/match/instantiation.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "ir-schema/core/type_terms.h"

namespace dawn {

void Instantiations::Note(const TypedNode& call) {
  if (call.arguments.types.empty() ||
      (BelongsToStd(call.text) && call.text != Std::kServe))
    return;
  Instantiation instantiation{call.text};
  for (Type type : call.arguments.types)
    instantiation.types.push_back(TermOf(type));
  if (seen_.emplace(call.text, instantiation.types).second)
    all_.push_back(std::move(instantiation));
}

Constant Instantiations::TermOf(Type type) {
  if (type->Is(TypeKind::kParameter)) return ParameterTerm(type->index);
  if (auto known = terms_.find(type); known != terms_.end())
    return known->second;
  std::string head =
      absl::StrCat(static_cast<int>(type->kind), type->name.str());
  for (Symbol label : type->row.labels)
    absl::StrAppend(&head, "!", label.str());
  std::vector<Constant> arguments;
  for (Type argument : type->arguments) arguments.push_back(TermOf(argument));
  return terms_[type] = TypeTerm(Symbol(head), std::move(arguments));
}

}  // namespace dawn
