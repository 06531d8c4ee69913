#include "passes/check/foreign/java_generics.h"

#include <map>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace dawn {
namespace {

using Descriptors = std::vector<std::string>;
// The erasure of each type variable.
using Bindings = std::map<std::string, std::string>;

// The erasure of a variable that is not bound, as an enclosing class's is not.
constexpr char kUnknown[] = "?";

// Reads a Signature attribute (JVMS 4.7.9.1), and erases the types in it.
class SignatureReader {
 public:
  SignatureReader(absl::string_view text, Bindings& bindings)
      : rest_(text), bindings_(bindings) {}

  // Binds each variable that is declared here to its argument, or else to its
  // first bound.
  void BindVariables(const Descriptors& arguments) {
    if (!Take("<")) return;
    for (size_t i = 0; !Ends(">"); ++i) {
      std::string name = TakeUntil(":");
      // An interface's bound follows a class's, which may be empty.
      Take(":");
      Take(":");
      std::string bound = ReadType();
      while (Take(":")) ReadType();
      bindings_[name] = i < arguments.size() ? arguments[i] : bound;
    }
  }

  // Adds the type arguments of each supertype, under its descriptor.
  void ReadSupertypes(std::map<std::string, Descriptors>& arguments_of) {
    while (!rest_.empty()) {
      Descriptors arguments;
      std::string supertype = ReadType(&arguments);
      arguments_of.emplace(supertype, arguments);
    }
  }

  Descriptors ReadParameters() {
    Descriptors parameters;
    Take("(");
    while (!Ends(")")) parameters.push_back(ReadType());
    return parameters;
  }

 private:
  bool Take(absl::string_view mark) {
    return absl::ConsumePrefix(&rest_, mark);
  }
  bool Ends(absl::string_view mark) { return Take(mark) || rest_.empty(); }

  std::string TakeUntil(absl::string_view marks) {
    std::string taken(rest_.substr(0, rest_.find_first_of(marks)));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string ReadType(Descriptors* arguments = nullptr) {
    if (Take("[")) return "[" + ReadType();
    if (Take("+") || Take("-")) return ReadType();
    if (Take("L")) return ReadClassType(arguments);
    if (Take("T")) {
      auto bound = bindings_.find(TakeUntil(";"));
      Take(";");
      return bound != bindings_.end() ? bound->second : kUnknown;
    }
    std::string letter(rest_.substr(0, 1));
    rest_.remove_prefix(letter.size());
    return letter;
  }

  std::string ReadClassType(Descriptors* arguments) {
    std::string name;
    Descriptors own;
    do {
      absl::StrAppend(&name, name.empty() ? "" : "$", TakeUntil("<.;"));
      own.clear();
      if (!Take("<")) continue;
      while (!Ends(">")) own.push_back(ReadType());
    } while (Take("."));
    Take(";");
    if (arguments != nullptr) *arguments = own;
    return JavaTypeOf(name);
  }

  absl::string_view rest_;
  Bindings& bindings_;
};

}  // namespace

Descriptors InheritedParameters(const std::vector<const JavaClass*>& ancestry,
                                const JavaClass& declarer,
                                const JavaMember& method,
                                const JavaSignature& erased) {
  // Hand the type arguments up from each class to its supertypes.
  std::map<std::string, Descriptors> arguments_of;
  Bindings bindings;
  for (const JavaClass* ancestor : ancestry) {
    bindings.clear();
    SignatureReader reader(ancestor->generic_type, bindings);
    reader.BindVariables(arguments_of[JavaTypeOf(ancestor->name)]);
    if (ancestor == &declarer) break;
    reader.ReadSupertypes(arguments_of);
  }

  // Erase the method's parameters under what has reached its declarer.
  SignatureReader reader(method.generic_type, bindings);
  reader.BindVariables({});
  Descriptors parameters = reader.ReadParameters();
  if (parameters.size() != erased.parameters.size()) return erased.parameters;
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (absl::EndsWith(parameters[i], kUnknown))
      parameters[i] = erased.parameters[i];
  }
  return parameters;
}

}  // namespace dawn
