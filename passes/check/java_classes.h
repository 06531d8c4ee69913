// What Java's classes offer, and how their types look from Dawn (spec 9).
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ir-schema/java.h"
#include "ir-schema/type.h"

namespace dawn {

struct JavaMethod {
  // As Java source would declare it, for messages.
  std::string Describe() const;

  // The class to name in a call.
  const JavaClass* owner;
  const JavaMember* member;
  JavaSignature signature;
};

// Null for `char`, which has no Dawn type.
Type DawnTypeOf(const std::string& java_type);
// "java/util/Map$Entry" as "java.util.Map.Entry".
std::string DottedName(const std::string& class_name);

class JavaClasses {
 public:
  explicit JavaClasses(const JavaIndex& index) : index_(index) {}

  // A nested class is written with dots too. Null when there is none.
  const JavaClass* Resolve(const std::string& dotted_name) const;
  // The classes that a name which does not resolve may have meant.
  std::vector<std::string> SimilarTo(const std::string& dotted_name) const;

  // The class whose methods a value of the reference type has, or null.
  const JavaClass* ClassOf(const std::string& type) const {
    return index_.Find(type[0] == '[' ? "java/lang/Object" : JavaClassOf(type));
  }

  // Declared and inherited, without the overridden ones. "<init>" names the
  // constructors.
  std::vector<JavaMethod> MethodsOf(const JavaClass& owner) const;
  std::vector<const JavaMember*> StaticFieldsOf(const JavaClass& owner) const;
  // The one abstract method of a functional interface.
  std::optional<JavaMethod> SingleMethodOf(const std::string& type) const;

  // Whether Java would assign the one reference type to the other.
  bool IsAssignable(const std::string& from, const std::string& to) const;

 private:
  // The class itself comes first, and then its superclasses before its
  // interfaces.
  std::vector<const JavaClass*> Ancestry(const JavaClass& start) const;

  const JavaIndex& index_;
};

}  // namespace dawn
