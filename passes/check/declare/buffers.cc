// A buffer of std/mem must not outlive its `with_mem`, or that would not be
// pure (spec 10.6).

#include "passes/check/declare/module_context.h"
#include "passes/lib/typed/std_names.h"

namespace dawn {
namespace {

class BufferFinder {
 public:
  // With `in_any_form`, a function that performs `Mem` counts as a buffer.
  BufferFinder(const Declarations& declarations, bool in_any_form)
      : declarations_(declarations), in_any_form_(in_any_form) {}

  bool Holds(Type type) {
    if (!seen_.insert(type).second) return false;
    if (type->name == std_names::kBuffer) return true;
    if (in_any_form_ &&
        Row::OfLabel(std_names::kMem).Without(type->row).empty())
      return true;
    std::vector<Type> parts = type->arguments;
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

void ModuleChecker::RefuseEscapingBuffer(Type type, const Generics& generics,
                                         Span span) {
  if (!type->has_parameter && !BufferFinder(declarations_, true).Holds(type))
    return;
  reporter_
      .Error(Code::kEscapingBuffer, span, "`with_mem` cannot give ",
             Quoted(Print(type, generics)), ", as a buffer could leave in it")
      .hint = "give plain data, such as `mem.to_list(buffer)`";
}

void ModuleChecker::RefuseHeldBuffer(Type type, Span span,
                                     absl::string_view place) {
  if (BufferFinder(declarations_, false).Holds(type))
    reporter_
        .Error(Code::kEscapingBuffer, span, place, " cannot hold an `I64Buf`")
        .hint = "the buffer could outlive its `with_mem`";
}

}  // namespace dawn
