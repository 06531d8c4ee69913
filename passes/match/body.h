// What the lowering of one function body works with.
#pragma once

#include "absl/container/flat_hash_map.h"
#include "passes/match/flow_builder.h"
#include "passes/match/instantiation.h"
#include "passes/match/locals.h"
#include "passes/match/marker.h"
#include "passes/match/representation.h"

namespace dawn::match {

using Join = FlowBuilder::Join;

// What the body of a Typed function shares with those of its lambdas.
struct Context {
  const Declarations& declarations;
  Representation& representation;
  CoreModule& output;
  const TypedFunction& source;
  // Null without `--debug`.
  ModuleMarks* marks;
  LocalNames local_names = NamesOfLocals(*source.lambda);
  int lambda_count = 0;
  Instantiations instantiations;
};

struct Body {
  Body(Context& shared, Function& function)
      : context(shared),
        types(shared.representation),
        flow(function),
        marker(shared.marks, flow),
        locals(flow, marker, shared.local_names) {}

  Context& context;
  Representation& types;
  FlowBuilder flow;
  Marker marker;
  Locals locals;
  absl::flat_hash_map<LabelId, Join*> labels;
  // What the innermost `guard` has caught.
  Var caught = kNoVar;
};

}  // namespace dawn::match
