// The classes that hold no Dawn function: objects, dispatchers, callbacks, and
// the main class.
#pragma once

#include <vector>

#include "ir-schema/stream/stream.h"
#include "passes/emit-jvm/linkage.h"

namespace dawn {

// Writes those that `linkage` has been asked for.
void AppendSupportClasses(Linkage& linkage, std::vector<ArtifactFile>& files);

}  // namespace dawn
