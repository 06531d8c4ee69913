// What Java's classes offer (spec 9).
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ir-schema/java/java.h"
#include "ir-schema/typed/type.h"

namespace dawn {

struct JavaMethod {
  // As Java source would declare it, for messages.
  std::string Describe() const;

  // The class to name in a call.
  const JavaClass* owner;
  const JavaMember* member;
  JavaSignature signature;
  const JavaClass* declarer;
  // Its own descriptor, and those of the methods that it overrides or is
  // inherited together with.
  std::vector<JavaSignature> all_signatures;
};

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

  // Whether code in another package may mention the type, as a cast does.
  bool CanName(const std::string& type) const;
  // What to cast a value to so that Java takes it as `declared`: that type, or
  // else the value's own. Object when neither can be named.
  std::string CastFor(Type value, const std::string& declared) const;

  // Declared and inherited, without the overridden ones, or those that only a
  // class which is not public has. "<init>" names the constructors.
  std::vector<JavaMethod> MethodsOf(const JavaClass& owner) const;
  std::vector<const JavaMember*> StaticFieldsOf(const JavaClass& owner) const;
  // The one abstract method of a functional interface, with the narrowest type
  // that any of its signatures has in each place.
  std::optional<JavaMethod> SingleMethodOf(const std::string& type) const;

  // Whether Java would assign the one reference type to the other.
  bool IsAssignable(const std::string& from, const std::string& to) const;

 private:
  // The class itself comes first, and then its superclasses before its
  // interfaces.
  std::vector<const JavaClass*> Ancestry(const JavaClass& start) const;
  bool Inherits(const JavaClass& heir, const JavaClass& ancestor) const {
    return IsAssignable(JavaTypeOf(heir.name), JavaTypeOf(ancestor.name));
  }
  // The class through which `owner` has the methods of `declarer`, or null when
  // no public one does.
  const JavaClass* ClassToName(const JavaClass& owner,
                               const JavaClass& declarer) const;
  // Whether they are one method of `owner` (JLS 8.4.2), though javac may have
  // given it several descriptors and bridges between them.
  bool AreOneMethod(const JavaClass& owner, const JavaMethod& a,
                    const JavaMethod& b) const;
  // Of two that are one method, and found in this order.
  bool IsLaterBetter(const JavaMethod& earlier, const JavaMethod& later) const;

  const JavaIndex& index_;
};

}  // namespace dawn
