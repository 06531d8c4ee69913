#include "passes/check/foreign/java_classes.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "passes/check/foreign/java_generics.h"
#include "passes/lib/base/command_line.h"

namespace dawn {

std::string JavaMethod::Describe() const {
  std::vector<std::string> types;
  for (const std::string& type : signature.parameters)
    types.push_back(JavaSimpleName(type));
  if (member->is_varargs && !types.empty())
    types.back().replace(types.back().size() - 2, 2, "...");
  return absl::StrCat(member->name == "<init>" ? "new" : member->name, "(",
                      absl::StrJoin(types, ", "), ")");
}

std::string DottedName(const std::string& class_name) {
  return absl::StrReplaceAll(class_name, {{"/", "."}, {"$", "."}});
}

const JavaClass* JavaClasses::Resolve(const std::string& dotted_name) const {
  std::string name = absl::StrReplaceAll(dotted_name, {{".", "/"}});
  while (index_.Find(name) == nullptr && absl::StrContains(name, '/'))
    name[name.rfind('/')] = '$';
  return index_.Find(name);
}

std::vector<std::string> JavaClasses::SimilarTo(
    const std::string& dotted_name) const {
  constexpr size_t kMostShown = 6;
  auto last_part = [](const std::string& name) {
    return name.substr(name.rfind('.') + 1);
  };
  std::vector<std::string> all;
  for (const std::string& name : index_.SortedNames()) {
    const JavaClass* found = index_.Find(name);
    if (found != nullptr && found->is_public) all.push_back(DottedName(name));
  }
  std::vector<std::string> similar;
  std::vector<std::string> last_parts;
  absl::c_transform(all, std::back_inserter(last_parts), last_part);
  std::string wanted = last_part(dotted_name);
  if (!absl::c_linear_search(last_parts, wanted))
    wanted = ClosestName(wanted, last_parts);
  for (size_t i = 0; i < all.size() && similar.size() < kMostShown; ++i) {
    if (last_parts[i] == wanted) similar.push_back(all[i]);
  }
  return similar;
}

std::vector<const JavaClass*> JavaClasses::Ancestry(
    const JavaClass& start) const {
  std::vector<const JavaClass*> ancestry = {&start};
  for (size_t i = 0; i < ancestry.size(); ++i) {
    for (const std::string& name : ancestry[i]->supertypes) {
      const JavaClass* supertype = index_.Find(name);
      if (supertype != nullptr && !absl::c_linear_search(ancestry, supertype))
        ancestry.push_back(supertype);
    }
  }
  std::stable_partition(
      ancestry.begin() + 1, ancestry.end(),
      [](const JavaClass* one) { return !one->is_interface; });
  return ancestry;
}

bool JavaClasses::CanName(const std::string& type) const {
  if (type[0] == '[') return CanName(type.substr(1));
  if (!IsJavaReference(type)) return true;
  const JavaClass* named = ClassOf(type);
  return named != nullptr && named->is_public;
}

std::string JavaClasses::CastFor(Type value,
                                 const std::string& declared) const {
  if (CanName(declared)) return declared;
  return value->Is(TypeKind::kJava) && CanName(value->name.str())
             ? value->name.str()
             : kJavaObject;
}

const JavaClass* JavaClasses::ClassToName(const JavaClass& owner,
                                          const JavaClass& declarer) const {
  // An interface's value has Object's methods, but they are called as Object's.
  if (owner.is_public && (!owner.is_interface || declarer.is_interface))
    return &owner;
  if (declarer.is_public) return &declarer;
  for (const JavaClass* ancestor : Ancestry(owner)) {
    if (ancestor->is_public && Inherits(*ancestor, declarer)) return ancestor;
  }
  return nullptr;
}

bool JavaClasses::AreOneMethod(const JavaClass& owner, const JavaMethod& a,
                               const JavaMethod& b) const {
  if (a.member->name != b.member->name ||
      a.signature.parameters.size() != b.signature.parameters.size())
    return false;
  if (a.signature.parameters == b.signature.parameters) return true;
  if (a.declarer == b.declarer ||
      (a.member->generic_type.empty() && b.member->generic_type.empty()))
    return false;
  // One may override the other where it is declared, or they may meet only in
  // the owner.
  for (const JavaClass* heir : {a.declarer, b.declarer, &owner}) {
    if (!Inherits(*heir, *a.declarer) || !Inherits(*heir, *b.declarer))
      continue;
    std::vector<const JavaClass*> ancestry = Ancestry(*heir);
    if (InheritedParameters(ancestry, *a.declarer, *a.member, a.signature) ==
        InheritedParameters(ancestry, *b.declarer, *b.member, b.signature))
      return true;
  }
  return false;
}

bool JavaClasses::IsLaterBetter(const JavaMethod& earlier,
                                const JavaMethod& later) const {
  if (earlier.declarer->is_interface && later.declarer != earlier.declarer &&
      Inherits(*later.declarer, *earlier.declarer))
    return true;
  return earlier.member->is_abstract && later.member->is_abstract &&
         later.signature.result != earlier.signature.result &&
         IsAssignable(later.signature.result, earlier.signature.result);
}

std::vector<JavaMethod> JavaClasses::MethodsOf(const JavaClass& owner) const {
  std::vector<JavaMethod> methods;
  for (const JavaClass* declarer : Ancestry(owner)) {
    const JavaClass* named = ClassToName(owner, *declarer);
    if (named == nullptr) continue;
    for (const JavaMember& member : declarer->methods) {
      bool is_inherited = member.name != "<init>" &&
                          !(member.is_static && declarer->is_interface);
      std::optional<JavaSignature> signature =
          JavaSignature::Parse(member.type);
      if ((declarer != &owner && !is_inherited) || !signature) continue;
      JavaMethod method{named, &member, *signature, declarer, {*signature}};
      auto same = absl::c_find_if(methods, [&](const JavaMethod& other) {
        return AreOneMethod(owner, other, method);
      });
      if (same == methods.end()) {
        methods.push_back(method);
        continue;
      }
      if (IsLaterBetter(*same, method)) std::swap(*same, method);
      for (const JavaSignature& other : method.all_signatures) {
        if (!absl::c_linear_search(same->all_signatures, other))
          same->all_signatures.push_back(other);
      }
    }
  }
  return methods;
}

std::vector<const JavaMember*> JavaClasses::StaticFieldsOf(
    const JavaClass& owner) const {
  std::vector<const JavaMember*> fields;
  for (const JavaClass* declarer : Ancestry(owner)) {
    for (const JavaMember& field : declarer->fields) {
      if (JavaSignature::Parse("()" + field.type)) fields.push_back(&field);
    }
  }
  return fields;
}

std::optional<JavaMethod> JavaClasses::SingleMethodOf(
    const std::string& type) const {
  const JavaClass* interface = IsJavaReference(type) ? ClassOf(type) : nullptr;
  if (interface == nullptr || !interface->is_interface ||
      !interface->is_public || interface->is_sealed)
    return std::nullopt;
  const JavaClass* object = ClassOf(kJavaObject);
  std::vector<JavaMethod> methods = MethodsOf(*interface);
  std::erase_if(methods, [&](const JavaMethod& method) {
    auto is_same = [&](const JavaMember& member) {
      return member.name == method.member->name &&
             member.type == method.member->type;
    };
    return !method.member->is_abstract ||
           (object != nullptr && absl::c_any_of(object->methods, is_same));
  });
  if (methods.size() != 1) return std::nullopt;
  auto narrow = [&](std::string& known, const std::string& other) {
    if (IsAssignable(other, known)) known = other;
  };
  JavaSignature& signature = methods[0].signature;
  for (const JavaSignature& other : methods[0].all_signatures) {
    narrow(signature.result, other.result);
    for (size_t i = 0; i < other.parameters.size(); ++i)
      narrow(signature.parameters[i], other.parameters[i]);
  }
  return methods[0];
}

bool JavaClasses::IsAssignable(const std::string& from,
                               const std::string& to) const {
  if (from == to) return true;
  if (!IsJavaReference(from) || !IsJavaReference(to)) return false;
  if (to == kJavaObject) return true;
  if (from[0] == '[')
    return to[0] == '[' && IsAssignable(from.substr(1), to.substr(1));
  const JavaClass* start = ClassOf(from);
  return start != nullptr &&
         absl::c_any_of(Ancestry(*start), [&](const JavaClass* one) {
           return JavaTypeOf(one->name) == to;
         });
}

}  // namespace dawn
