#include "passes/match/type_describer.h"

#include <utility>

#include "ir-schema/core/type_terms.h"
#include "ir-schema/std_table.h"

namespace dawn::match {
namespace {

const char* BuiltInHead(TypeKind kind) {
  using enum TypeKind;
  switch (kind) {
    case kInt:
      return "Int";
    case kFloat:
      return "Float";
    case kBool:
      return "Bool";
    case kUnit:
    case kNever:
      return "Unit";
    case kString:
      return "String";
    case kBytes:
      return "Bytes";
    case kArray:
      return "Array";
    case kTuple:
      return "Tuple";
    case kFunction:
      return "Function";
    default:
      return "Any";
  }
}

}  // namespace

Constant TypeDescriber::TermOf(Type type) {
  if (type->Is(TypeKind::kParameter)) return ParameterTerm(type->index);
  if (auto known = terms_.find(type); known != terms_.end())
    return known->second;
  std::vector<Constant> arguments;
  for (Type argument : type->arguments) arguments.push_back(TermOf(argument));
  bool is_declared = type->Is(TypeKind::kNamed);
  if (is_declared && is_named_.insert(type->name).second)
    names_.push_back(type->name);
  return terms_[type] = TypeTerm(
             is_declared ? type->name : Symbol(BuiltInHead(type->kind)),
             std::move(arguments));
}

Constant TypeDescriber::BodyOf(const TypeDeclaration& type) {
  if (type.form == TypeForm::kOpaque || type.form == TypeForm::kAlias)
    return TypeTerm(Symbol("opaque"), {TermOf(type.target)});
  std::vector<Constant> constructors;
  for (const Constructor& constructor : type.constructors) {
    std::vector<Constant> fields;
    for (const Parameter& field : constructor.fields)
      fields.push_back(TypeTerm(field.name, {TermOf(field.type)}));
    constructors.push_back(TypeTerm(constructor.name, std::move(fields)));
  }
  // As in `traits`, std's records show in the edition of their user.
  Symbol owner = ModuleOf(type.name);
  bool has_equals = Has(
      declarations_.FindModule(BelongsToStd(owner) ? module_ : owner)->edition,
      Feature::kShowWithEquals);
  const char* record = has_equals ? "record=" : "record";
  return TypeTerm(Symbol(type.form == TypeForm::kRecord ? record : "sum"),
                  std::move(constructors));
}

Constant TypeDescriber::Declared() {
  std::vector<Constant> declared;
  // A declaration may name more.
  while (declared.size() < names_.size()) {
    Symbol name = names_[declared.size()];
    declared.push_back(
        TypeTerm(Symbol("$declaration"),
                 {TypeTerm(name, {}), BodyOf(declarations_.GetType(name))}));
  }
  return ArrayConstant(std::move(declared));
}

}  // namespace dawn::match
