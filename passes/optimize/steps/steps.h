// The steps that look at one function alone. Each keeps Core valid, and says
// whether it changed anything. The others have headers of their own.
#pragma once

#include "ir-schema/core/core.h"
#include "passes/lib/core/clean_up.h"
#include "passes/optimize/steps/std_calls.h"

namespace dawn {

// Folds what is known: constants, the fields and tags of fresh objects,
// repeated reads, switches already decided, and calls through a known label.
bool Propagate(Function& function);

// Reads a collection before it is updated, as in `f(xs ++ [x], len(xs))`, so
// that the update is its last use.
bool HoistReads(const StdCalls& calls, Function& function);

// Sends a jump that decides its target's switch straight to the branch.
bool ThreadJumps(Function& function);

// Copies the first turn of one loop that calls the elements of a constant list.
bool PeelLoopOverClosures(const StdCalls& calls, Function& function);

// Passes an object between blocks as its fields, where that saves allocating
// it.
bool UnboxParameters(Function& function);

// Builds an object only in the branches that use it whole, and likewise a text
// that starts with a constant or a number.
bool SinkConstructs(Function& function);

// Reads a record's fields together, so that it is dead before any of them is
// updated. A field that outlives its record can be updated in place.
bool HoistFields(Function& function);

// Reads a list's length before a loop that does not change the list. A C
// compiler cannot, as it must suppose that any call or store changes it.
bool HoistInvariants(Function& function);

// Writes out each turn of a short innermost loop whose count is known.
bool UnrollCounts(Function& function);

// In a loop, appends a string that is known to have one byte as that byte.
bool AppendBytes(Function& function);

// Makes room for all the pieces of `a ++ b ++ c` before the first is appended.
bool SizeTexts(Function& function);

// Makes room in a list or a string before a loop that appends to it, by the
// number of its turns.
bool SizeLoops(Function& function);

// Gives an innermost loop a fast copy, which is entered if its lists are flat,
// those that it updates are unshared, and its indexes will stay in range.
bool VersionLoops(Function& function);

}  // namespace dawn
