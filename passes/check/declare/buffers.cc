#include "passes/check/declare/buffers.h"

#include <algorithm>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "ir-schema/std_table.h"

namespace dawn::check {
namespace {

class BufferFinder {
 public:
  // With `in_any_form`, a function that performs `Mem` counts as a buffer.
  BufferFinder(const Declarations& declarations, bool in_any_form)
      : declarations_(declarations), in_any_form_(in_any_form) {}

  bool Holds(Type type) {
    if (!seen_.insert(type).second) return false;
    if (type->name == Std::kBuffer) return true;
    if (in_any_form_ &&
        Row::OfLabel(NameOf(Std::kMem)).Without(type->row).empty())
      return true;
    Types parts(type->arguments.begin(), type->arguments.end());
    if (type->Is(TypeKind::kNamed)) {
      const TypeDeclaration& declaration = declarations_.GetType(type->name);
      parts.push_back(declaration.target);
      for (const Constructor& constructor : declaration.constructors) {
        for (const Parameter& field : constructor.fields)
          parts.push_back(field.type);
      }
    }
    return std::any_of(parts.begin(), parts.end(),
                       [&](Type part) { return Holds(part); });
  }

 private:
  const Declarations& declarations_;
  bool in_any_form_;
  absl::flat_hash_set<Type> seen_;
};

}  // namespace

void RefuseEscapingBuffer(ModuleContext& module, Type type,
                          const Generics& generics, Span span) {
  if (!type->has_parameter &&
      !BufferFinder(module.declarations, true).Holds(type))
    return;
  Error(module, Code::kEscapingBuffer, span, "`with_mem` cannot give ",
        Quoted(Print(type, generics)), ", as a buffer could leave in it")
      .hint = "give plain data, such as `mem.to_list(buffer)`";
}

void RefuseHeldBuffer(ModuleContext& module, Type type, Span span,
                      absl::string_view place) {
  if (BufferFinder(module.declarations, false).Holds(type))
    Error(module, Code::kEscapingBuffer, span, place,
          " cannot hold an `I64Buf`")
        .hint = "the buffer could outlive its `with_mem`";
}

}  // namespace dawn::check
