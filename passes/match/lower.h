// Lowers each kind of expression. A function gives the variable that holds the
// value. One that cannot finish gives kNoVar, and leaves the flow unreachable.
#pragma once

#include <optional>

#include "passes/match/body.h"

namespace dawn::match {

// ---- expressions.cc
Var Lower(Body& body, const TypedNode& node);
// Appends their values, and says whether the flow gets past them all.
bool LowerAll(Body& body, TypedSpan nodes, Vars& values);

// ---- operations.cc
// A node that evaluates all its children, and then does one thing.
Var LowerOperation(Body& body, const TypedNode& node);

// ---- control.cc
// Jumps to one of the joins, by the value of a `Bool`.
void LowerCondition(Body& body, const TypedNode& node, Join& yes, Join& no);
// Jumps to `done` with the node's value.
void LowerInto(Body& body, const TypedNode& node, Join& done);
Var LowerIf(Body& body, const TypedNode& node);
Var LowerLabel(Body& body, const TypedNode& node);
Var LowerExit(Body& body, const TypedNode& node);
Var LowerLoop(Body& body, const TypedNode& node);

// ---- patterns.cc
Var LowerLet(Body& body, const TypedNode& node);
Var LowerMatch(Body& body, const TypedNode& node);

// ---- functions.cc
// Fills the whole Core function.
void LowerFunction(Body& body, TypedSpan parameters, const TypedNode& value,
                   Type result);
// `self` is the local by which a local function calls itself.
Var LowerLambda(Body& body, const TypedNode& node,
                std::optional<LocalId> self = std::nullopt);
Var LowerGuard(Body& body, const TypedNode& node);

}  // namespace dawn::match
