// Where each function, object and code label of a program is on the JVM.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "ir-schema/core/core.h"
#include "ir-schema/java/java.h"

namespace dawn {

inline constexpr char kMainClass[] = "dawn/Main";
// See runtime-jvm.
inline constexpr char kObjClass[] = "dawn/rt/Obj";
inline constexpr char kReaderClass[] = "dawn/rt/ConstantReader";
inline constexpr char kFailuresClass[] = "dawn/rt/Failures";
inline constexpr char kThrowable[] = "Ljava/lang/Throwable;";

// Every reference is an Object, and is cast where it is used. A code label is a
// number, which is also its closure's tag.
std::string JvmType(Layout layout);
// In a field, a byte takes less room than on the stack.
std::string FieldType(Layout layout);
JavaSignature SignatureOf(const Function& function);

// The functions of one class, which are from one source file.
struct CodeClass {
  std::string name;
  std::vector<const Function*> functions;
};

struct MethodName {
  std::string owner;
  std::string name;
};

// The function values that have one signature. A label is an index among them.
struct Dispatcher {
  // Its `call` takes the label first.
  std::string class_name;
  JavaSignature call;
  std::vector<const Function*> functions;
};

class Linkage {
 public:
  explicit Linkage(const CoreModule& program);

  const CoreModule& program() const { return program_; }
  bool shares_cells() const { return shares_cells_; }
  const std::vector<CodeClass>& code_classes() const { return code_classes_; }
  const MethodName& MethodOf(Symbol function) const {
    return methods_.at(function);
  }
  int LabelOf(Symbol function) const { return labels_.at(function); }

  // Each of these three also notes that the class must be written.
  const Dispatcher& DispatcherFor(const JavaSignature& function) {
    return Dispatch(function);
  }
  // Shapes with the same fields share a class. Its constructor takes the tag or
  // the label, and then the other fields, which are named by `FieldName`.
  std::string ClassOf(Shape shape);
  // Its constructor takes the closure that it calls.
  std::string AdapterFor(const JavaStep& step);

  static Layouts StoredFields(Shape shape) {
    return {shape->fields.begin() + (shape->is_closure() ? 1 : 0),
            shape->fields.end()};
  }
  static std::string FieldName(size_t index) {
    return "f" + std::to_string(index);
  }
  static JavaSignature ConstructorOf(const Layouts& stored_fields);

  const std::map<std::string, Dispatcher>& dispatchers() const {
    return dispatchers_;
  }
  const std::map<std::string, Layouts>& object_classes() const {
    return object_classes_;
  }
  const std::map<Symbol, std::string>& adapters() const { return adapters_; }

 private:
  void PlaceFunctions();
  Dispatcher& Dispatch(const JavaSignature& function);

  const CoreModule& program_;
  bool shares_cells_;
  std::vector<CodeClass> code_classes_;
  absl::flat_hash_map<Symbol, MethodName> methods_;
  absl::flat_hash_map<Symbol, int> labels_;
  std::map<std::string, Dispatcher> dispatchers_;
  std::map<std::string, Layouts> object_classes_;
  std::map<Symbol, std::string> adapters_;
};

}  // namespace dawn
