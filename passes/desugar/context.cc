#include "passes/desugar/context.h"

namespace dawn::desugar {

TypedNode* Context::CallMethod(Std method, Type subject, TypedList arguments) {
  const Signature& signature = declarations.GetFunction(NameOf(method));
  Substitution generics{{subject}};
  declarations.CompleteArguments(signature.generics, build.function().generics,
                                 generics);
  return build.Call(method, generics.Apply(signature.result), arguments,
                    generics);
}

}  // namespace dawn::desugar
