// Java's classes, and the steps that cross into Java. java.proto and the JAVA
// operation of core.proto document them. A Java type is always written as a JVM
// descriptor, such as "J" or "Ljava/lang/String;".
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "absl/status/statusor.h"
#include "ir-schema/base/symbol.h"

namespace dawn {

inline constexpr char kJavaObject[] = "Ljava/lang/Object;";
inline constexpr char kJavaString[] = "Ljava/lang/String;";

inline bool IsJavaReference(const std::string& type) {
  return type[0] == 'L' || type[0] == '[';
}
inline std::string JavaTypeOf(const std::string& class_name) {
  return "L" + class_name + ";";
}
// Of a reference type. An array's class is named by its descriptor.
std::string JavaClassOf(const std::string& type);
// As Java source would have it: "long", "Entry", "String[]".
std::string JavaSimpleName(const std::string& type);

struct JavaSignature {
  // Nothing when the text is no method descriptor.
  static std::optional<JavaSignature> Parse(absl::string_view descriptor);
  std::string Descriptor() const;
  bool operator==(const JavaSignature&) const = default;

  std::vector<std::string> parameters;
  std::string result;
};

// The subject of a JAVA node or operation.
struct JavaStep {
  enum Form {
    kStatic,
    kInterfaceStatic,
    kVirtual,
    kInterface,
    kNew,
    kField,
    kCast,
    kNewArray,
    kStore,
    kAdapter
  };

  static std::optional<JavaStep> Parse(Symbol text);
  Symbol Text() const;
  // What the operation takes and gives, a receiver included.
  JavaSignature Operands() const;
  std::vector<JavaSignature> Declared() const {
    return declared.empty() ? std::vector{signature} : declared;
  }

  Form form;
  std::string owner;
  std::string name;
  JavaSignature signature;
  // The descriptors that Java declares, unless `signature` is the only one: of
  // the method that is called, or of each that an adapter must have. They
  // differ from it only in their reference types.
  std::vector<JavaSignature> declared;
};

struct JavaMember {
  std::string name;
  std::string type;
  bool is_static = false;
  bool is_abstract = false;
  bool is_varargs = false;
  std::string generic_type;
  bool is_polymorphic = false;
};

struct JavaClass {
  std::string name;
  bool is_public = false;
  bool is_interface = false;
  bool is_abstract = false;
  std::vector<std::string> supertypes;
  std::vector<JavaMember> methods;
  std::vector<JavaMember> fields;
  std::string generic_type;
  bool is_sealed = false;
  int release = 0;
};

std::string EncodeJavaIndex(std::vector<JavaClass> classes);

class JavaIndex {
 public:
  // Of two classes with one name the first stays, as on a class path.
  absl::Status Add(const std::string& file_content);

  // Null when there is none that the JDK sees.
  const JavaClass* Find(const std::string& name) const;
  std::vector<std::string> SortedNames() const;

 private:
  struct Encoded {
    int release;
    std::string bytes;
  };

  absl::flat_hash_map<std::string, std::vector<Encoded>> encoded_;
  int jdk_release_ = 0;
  mutable absl::node_hash_map<std::string, JavaClass> decoded_;
};

}  // namespace dawn
