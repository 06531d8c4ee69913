// Finding what a name in a module's text means.
#pragma once

#include <vector>

#include "drivers/analysis/analysis.h"

namespace dawn {

// Adds to what `check` recorded: declarations, generics, doc links, and the
// names in code that did not parse. Puts them all in source order.
void CompleteMentions(Analysis& analysis, Module& module);

// The mentions at `offset`, or that end there. `P { x }` has two: the local
// comes first.
std::vector<const Mention*> MentionsAt(const Module& module, int offset);

// The first of those that begin at `offset`. Null when none does.
const Mention* MentionFrom(const Module& module, int offset);

// What a name such as `list.map` or `Shape.Circle` means at the top level of
// `module`, as a doc's link would (spec 1.2).
Referent ResolvePath(Analysis& analysis, const Module& module,
                     absl::string_view path);

// Whether `user` may import it.
bool IsVisible(const Analysis& analysis, const Entity& entity,
               const Module& user);

}  // namespace dawn
