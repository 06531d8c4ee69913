// One function for each convenient form. It gives what replaces the node.
//
// A `Lower` function gets a node whose children have been rewritten, and writes
// only what stays. An `Expand` function gets the node as `check` wrote it, and
// what it gives is then rewritten in turn.
#pragma once

#include "passes/desugar/context.h"

namespace dawn::desugar {

// Removes every convenient form from the tree.
TypedNode* Rewrite(Context& context, TypedNode* node);

// ---- arguments.cc
// A CALL, a CONSTRUCT or a PERFORM.
TypedNode* LowerArguments(Context& context, TypedNode& call);
TypedNode* LowerUpdate(Context& context, const TypedNode& node);

// ---- c_calls.cc
TypedNode* LowerCCall(Context& context, const TypedNode& node);

// ---- failures.cc
TypedNode* LowerUnwrap(Context& context, const TypedNode& node);
TypedNode* LowerPropagate(Context& context, const TypedNode& node);
TypedNode* ExpandAssert(Context& context, const TypedNode& node);

// ---- java_calls.cc
TypedNode* ExpandJavaCall(Context& context, const TypedNode& node);
TypedNode* LowerJavaCast(Context& context, const TypedNode& node);

// ---- literals.cc
TypedNode* LowerLibraryLiteral(Context& context, const TypedNode& node);

// ---- loops.cc
TypedNode* LowerWhile(Context& context, const TypedNode& node);
TypedNode* LowerFor(Context& context, const TypedNode& node);
TypedNode* LowerForRange(Context& context, const TypedNode& node);

// ---- operators.cc
TypedNode* LowerUnary(Context& context, const TypedNode& node);
TypedNode* LowerBinary(Context& context, const TypedNode& node);

// ---- positions.cc
TypedNode* LowerDebug(Context& context, const TypedNode& node);
TypedNode* LowerLocated(Context& context, const TypedNode& node);

// ---- sequences.cc
// A call of `to_string`.
TypedNode* LowerToString(Context& context, const TypedNode& call);
// Whether it is a `++`, an interpolation or a list literal.
bool IsSequence(const TypedNode& node);
// Takes the sequences inside one along, and so rewrites the children itself.
TypedNode* RewriteSequence(Context& context, TypedNode& node);

// ---- staged.cc
TypedNode* ExpandStagedFor(Context& context, const TypedNode& node);
TypedNode* ExpandStagedIf(Context& context, const TypedNode& node);

}  // namespace dawn::desugar
