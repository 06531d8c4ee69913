// Lends `Bytes` to one call of Java. Java gets a copy, as `Bytes` never change,
// and it is a panic if the call writes there: the program would not see it.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "passes/desugar/context.h"

namespace dawn::desugar {

class BytesLoans {
 public:
  // With no `Bytes` among the call's arguments, it adds nothing.
  BytesLoans(Context& context, bool has_bytes)
      : context_(context), build_(context.build), has_bytes_(has_bytes) {}

  // Each operand goes through one of these two, in order.
  TypedNode* InTurn(TypedNode* operand);
  // Gives the array.
  TypedNode* Lend(TypedNode* bytes);

  // The operands, the call, and then the comparisons.
  TypedNode* Around(TypedNode* call, const std::string& method_name);

 private:
  Context& context_;
  TypedBuilder& build_;
  bool has_bytes_;
  TypedNodes statements_;
  // The locals that hold each `Bytes` and its copy.
  std::vector<std::pair<TypedNode*, TypedNode*>> loans_;
};

// Java may keep its copy and write there later, as `ByteBuffer.wrap` does. So
// each use of a variable that comes after its loan compares them again. The
// whole function must have been rewritten.
void WatchLentVariables(Context& context);

}  // namespace dawn::desugar
