#include "passes/match/instantiation.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "passes/lib/typed/std_names.h"

namespace dawn {
namespace {

// A type's text can be exponentially larger than the type.
constexpr size_t kLongestText = 4096;

void Append(Type type, std::string& text) {
  if (text.size() > kLongestText) return;
  if (type->Is(TypeKind::kParameter))
    return absl::StrAppend(&text, "<", type->index, ">");
  absl::StrAppend(&text, static_cast<int>(type->kind), type->name.str(), "(");
  for (Type argument : type->arguments) Append(argument, text);
  for (Symbol label : type->row.labels)
    absl::StrAppend(&text, "!", label.str());
  text += ")";
}

}  // namespace

std::string InstantiationOf(const TypedNode& call) {
  if (call.arguments.types.empty() ||
      (absl::StartsWith(call.text.str(), "std:") &&
       call.text != std_names::kServe))
    return "";
  std::string text = call.text.str();
  for (Type type : call.arguments.types) {
    text += "\t";
    Append(type, text);
  }
  return text;
}

}  // namespace dawn
