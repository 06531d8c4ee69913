// Wraps the functions inside a value, so that each is called with the handlers
// of its own row and no others. passes/desugar/conversions.h says when.
#pragma once

#include <deque>
#include <tuple>
#include <vector>

#include "passes/lib/typed/typed_builder.h"
#include "passes/lib/typed/variance.h"

namespace dawn {

// What to do to a value of `type`. Null stands for nothing.
struct Conversion {
  // Never opaque.
  Type type = nullptr;
  // For a function: whether it needs a wrapper for its own row's sake.
  bool hides_handlers = false;
  // For each of the type's arguments: what to do to the values that come out of
  // the whole, and to those that go in.
  std::vector<const Conversion*> outgoing;
  std::vector<const Conversion*> incoming;
  // For a type parameter: the local function that converts it.
  const TypedNode* delegate = nullptr;
};

// Serves one module, to which it adds a function for each type that it opens.
class Converter {
 public:
  Converter(const Declarations& declarations, TypedModule& module)
      : declarations_(declarations),
        module_(module),
        variances_(declarations) {}

  // For a value of `from` that is used as a `to`.
  const Conversion* Widening(Type from, Type to);
  // For an argument or the result of a generic call, with its declared type.
  const Conversion* Returning(Type declared, const Substitution& arguments,
                              bool is_argument);

  TypedNode* Convert(const Conversion* conversion, TypedNode* value,
                     TypedBuilder& build);

 private:
  // Gives the conversion of the values of one argument.
  using PartPlanner =
      absl::FunctionRef<const Conversion*(size_t, bool is_incoming, Variance)>;
  class ReturnPlanner;
  class FieldPlanner;

  const Conversion* Compose(Type type, bool hides_handlers, PartPlanner part);
  TypedNode* Wrap(const Conversion& conversion, const TypedNode* function,
                  TypedBuilder& build);
  TypedNode* AsFunction(const Conversion* conversion, Type type,
                        TypedBuilder& build);
  Symbol FunctionFor(Type type);

  const Declarations& declarations_;
  TypedModule& module_;
  Variances variances_;
  std::deque<Conversion> conversions_;
  absl::flat_hash_map<std::pair<Type, Type>, const Conversion*> widenings_;
  absl::flat_hash_set<Symbol> written_;
};

}  // namespace dawn
