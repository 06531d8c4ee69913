#include "passes/lib/typed/std_contract.h"

#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "ir-schema/base/enum_names.h"
#include "ir-schema/std_table.h"

namespace dawn {
namespace {

// A declaration, in the terms of a row.
struct Description {
  std::string signature;
  std::optional<int> position;

  std::string Text() const {
    return absl::StrCat(
        "`", signature, "`",
        position ? absl::StrCat(" at position ", *position) : "");
  }
};

std::string DescribeGenerics(const Generics& generics) {
  std::vector<std::string> parts;
  for (const Generic& generic : generics.types) {
    std::string& part = parts.emplace_back(generic.name.str());
    for (size_t i = 0; i < generic.bounds.size(); ++i)
      absl::StrAppend(&part, i == 0 ? ": " : " + ",
                      ShortName(generic.bounds[i]));
  }
  for (const Generic& generic : generics.effects)
    parts.push_back(absl::StrCat("!", generic.name.str()));
  return parts.empty() ? ""
                       : absl::StrCat("[", absl::StrJoin(parts, ", "), "]");
}

std::string DescribeTypes(const std::vector<Parameter>& parameters,
                          const Generics& generics) {
  std::vector<std::string> types;
  for (Type type : TypesOf(parameters)) types.push_back(Print(type, generics));
  return absl::StrCat("(", absl::StrJoin(types, ", "), ")");
}

std::string Describe(const Signature& function) {
  const Generics& generics = function.generics;
  bool is_plain = function.kind == FunctionKind::kOrdinary ||
                  function.kind == FunctionKind::kHidden;
  return absl::StrCat(
      is_plain ? "fn" : NameOf(function.kind), DescribeGenerics(generics),
      DescribeTypes(function.parameters, generics), " -> ",
      Print(function.result, generics), Print(function.row, generics));
}

std::string Describe(const TypeDeclaration& type) {
  std::vector<std::string> parts;
  for (const Constructor& constructor : type.constructors)
    parts.push_back(constructor.name.str());
  if (parts.empty()) parts.push_back(Print(type.target, type.generics));
  return absl::StrCat(type.form == TypeForm::kSum ? "type" : NameOf(type.form),
                      DescribeGenerics(type.generics), " = ",
                      absl::StrJoin(parts, " | "));
}

std::string Describe(const Trait& trait) {
  std::vector<std::string> members;
  for (Symbol type : trait.associated_types)
    members.push_back(absl::StrCat("type ", type.str()));
  for (const AssociatedEffect& effect : trait.associated_effects)
    members.push_back(absl::StrCat("effect ", effect.name.str()));
  if (members.empty()) return "trait";
  return absl::StrCat("trait { ", absl::StrJoin(members, ", "), " }");
}

// A constructor or an associated type, which is named after its owner.
std::optional<Description> FindMember(const Declarations& declarations,
                                      Symbol name) {
  Symbol owner(name.str().substr(0, name.str().rfind('.')));
  if (const TypeDeclaration* type = declarations.FindType(owner)) {
    for (int tag = 0; tag < type->constructors.size(); ++tag) {
      const Constructor& constructor = type->constructors[tag];
      if (constructor.name == ShortName(name))
        return Description{
            "constructor" + DescribeTypes(constructor.fields, type->generics),
            tag};
    }
  }
  if (const Trait* trait = declarations.FindTrait(owner)) {
    for (int i = 0; i < trait->associated_types.size(); ++i) {
      if (trait->associated_types[i] == ShortName(name))
        return Description{"associated type", i};
    }
  }
  return std::nullopt;
}

std::optional<Description> Find(const Declarations& declarations, Symbol name) {
  if (declarations.FindModule(name) != nullptr) return Description{"module"};
  if (declarations.FindEffect(name) != nullptr) return Description{"effect"};
  if (const Signature* function = declarations.FindFunction(name))
    return Description{Describe(*function)};
  if (const TypeDeclaration* type = declarations.FindType(name))
    return Description{Describe(*type)};
  if (const Trait* trait = declarations.FindTrait(name))
    return Description{Describe(*trait)};
  return FindMember(declarations, name);
}

bool Meets(const Description& actual, const Description& expected) {
  absl::string_view signature = expected.signature;
  return actual.position == expected.position &&
         (absl::ConsumeSuffix(&signature, "...")
              ? absl::StartsWith(actual.signature, signature)
              : actual.signature == signature);
}

}  // namespace

std::vector<std::string> FindBrokenRows(const Declarations& declarations,
                                        absl::string_view package,
                                        bool is_whole) {
  std::vector<std::string> complaints;
  for (const StdRow& row : StdRows()) {
    if (!absl::StartsWith(row.name, absl::StrCat(package, ":"))) continue;
    if (!is_whole &&
        declarations.FindModule(ModuleOf(Symbol(row.name))) == nullptr)
      continue;
    Description expected{row.signature, row.position};
    std::optional<Description> actual = Find(declarations, Symbol(row.name));
    if (actual && Meets(*actual, expected)) continue;
    complaints.push_back(
        absl::StrCat("the compiler uses `", row.name, "` as ", expected.Text(),
                     ", but it is ", actual ? actual->Text() : "not declared"));
  }
  return complaints;
}

}  // namespace dawn
