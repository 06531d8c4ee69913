#include "passes/desugar/context.h"

#include <utility>

namespace dawn::desugar {

TypedNode* Context::CallMethod(Std method, Type subject, TypedNodes arguments) {
  const Signature& signature = declarations.GetFunction(NameOf(method));
  Substitution generics{{subject}};
  declarations.CompleteArguments(signature.generics, build.function().generics,
                                 generics);
  return build.Call(method, generics.Apply(signature.result),
                    std::move(arguments), generics);
}

}  // namespace dawn::desugar
