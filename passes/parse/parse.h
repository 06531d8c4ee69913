// Sources to Syntax. Removes text, pipes and `with x <- f`; adds ERROR nodes
// where the text does not parse.
#pragma once

#include <vector>

#include "ir-schema/syntax/syntax.h"

namespace dawn {

SyntaxModule Parse(Source source, std::vector<Diagnostic>& diagnostics);

}  // namespace dawn
