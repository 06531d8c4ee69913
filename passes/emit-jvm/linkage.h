// Where each function, object and code label of a program is on the JVM.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "ir-schema/core/core.h"
#include "ir-schema/java/java.h"
#include "passes/emit-jvm/demands.h"

namespace dawn {

inline constexpr char kMainClass[] = "dawn/Main";
inline constexpr char kResultsClass[] = "dawn/code/Results";
// See runtime-jvm.
inline constexpr char kObjClass[] = "dawn/rt/Obj";
inline constexpr char kHolderClass[] = "dawn/rt/Holder";
inline constexpr char kReaderClass[] = "dawn/rt/ConstantReader";
inline constexpr char kFailuresClass[] = "dawn/rt/Failures";
inline constexpr char kPartClass[] = "dawn/rt/Part";
inline constexpr char kThrowable[] = "Ljava/lang/Throwable;";

// As in Part.java: a part's label has the part's number above its index.
inline constexpr int kLabelIndexBits = 18;
inline constexpr int kContinuationLabel = 1 << 30;

// Every reference is an Object, and is cast where it is used. A code label is a
// number, which is also its closure's tag.
std::string JvmType(Layout layout);
// In a field, a byte takes less room than on the stack.
std::string FieldType(Layout layout);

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

struct ObjectClass {
  const char* superclass;
  Layouts fields;
};

class Linkage {
 public:
  // `part` is the number of a part, and 0 for a whole program.
  Linkage(const CoreModule& program, int part);

  int part() const { return part_; }
  // The name of a class that no other part may have.
  std::string OwnClass(absl::string_view name) const;

  const CoreModule& program() const { return program_; }
  const Demands& demands() const { return demands_; }
  bool has_threads() const { return has_threads_; }
  bool shares_cells() const { return shares_cells_; }
  const std::vector<CodeClass>& code_classes() const { return code_classes_; }
  const MethodName& MethodOf(Symbol function) const {
    return methods_.at(function);
  }
  // Threads have no probes, which they would share.
  bool IsProbed(Symbol function) const {
    return !has_threads_ && is_probed_[program_.IndexOf(function)];
  }
  int LabelOf(Symbol function) const { return labels_.at(function); }

  // Which part of a row a method gives as its result, with the others in static
  // fields. None if they all come in an object: a static field is not safe
  // among threads, and to store a reference there costs more than to allocate.
  std::optional<int> CarrierOf(Layout row) const;
  // As `JvmType`, but also for a row.
  std::string TypeOf(Layout layout) const;
  JavaSignature SignatureOf(const Function& function) const;

  // Each of these also notes what must be written for it.
  const Dispatcher& DispatcherFor(const JavaSignature& function) {
    return Dispatch(function);
  }
  // Shapes with the same fields share a class. Its constructor takes the tag or
  // the label, and then the other fields, which are named by `FieldName`.
  std::string ClassOf(Shape shape);
  // The same for the object in which a method gives a row.
  std::string ClassOfResult(Layout row);
  // The field of `kResultsClass` for a part.
  std::string SlotFor(Layout row, int part) {
    return SlotAt(PartsOf(row)[part], part);
  }
  std::string SlotAt(Layout layout, int part);
  // Among the rows that are written to arrays.
  int NumberOfRow(Layout row);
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
  const std::map<std::string, ObjectClass>& object_classes() const {
    return object_classes_;
  }
  const std::map<Symbol, std::string>& adapters() const { return adapters_; }
  const std::map<std::string, Layout>& slots() const { return slots_; }
  const std::vector<Layout>& rows() const { return rows_; }

 private:
  void PlaceFunctions();
  std::string ClassWith(const Layouts& fields, bool is_holder);
  Dispatcher& Dispatch(const JavaSignature& function);

  const CoreModule& program_;
  int part_;
  Demands demands_;
  bool has_threads_;
  bool shares_cells_;
  std::vector<bool> is_probed_;
  std::vector<CodeClass> code_classes_;
  absl::flat_hash_map<Symbol, MethodName> methods_;
  absl::flat_hash_map<Symbol, int> labels_;
  std::map<std::string, Dispatcher> dispatchers_;
  std::map<std::string, ObjectClass> object_classes_;
  std::map<std::string, Layout> slots_;
  std::vector<Layout> rows_;
  absl::flat_hash_map<Layout, int> row_numbers_;
  std::map<Symbol, std::string> adapters_;
};

}  // namespace dawn
