// Small Core programs for the unit tests of passes.
#pragma once

#include <string>

#include "ir-schema/core/linked_program.h"
#include "passes/lib/core/core_builder.h"

namespace dawn {

// From Core's text, which must parse.
CoreModule ProgramOf(absl::string_view text);

// Adds a function whose result is an Int. One named "main" is the entry.
CoreBuilder AddFunction(CoreModule& program, const char* name,
                        int type_parameter_count = 0);

// A constructor that is not its type's only one.
Shape MakeShape(const char* name, int tag, Layouts fields);

// Adds `sum(n, total)`, which adds 1 to n onto `total` by a self tail call.
void AddTailRecursiveSum(CoreModule& program);

// Runs a pass that works unit by unit on `program`. `stage` is the pass's.
void RunOnUnits(UnitPlan (*plan)(Summary&), Stage stage, CoreModule& program);

// How often `op` appears in the function, or in them all.
int CountOps(const CoreModule& program, Op op, const char* function = nullptr);

// What `main` gives, as text, or else why the program is no valid output of
// `stage` or does not run.
std::string ResultAfter(Stage stage, const CoreModule& program);

}  // namespace dawn
