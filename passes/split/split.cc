#include "passes/split/split.h"

#include "ir-schema/core/method_size.h"
#include "passes/lib/os/process_main.h"
#include "passes/split/long_lists.h"
#include "passes/split/pieces.h"
#include "passes/split/recursion.h"
#include "passes/split/regions.h"

namespace dawn {

void Split(CoreModule& program) {
  ListShortener shortener;
  for (size_t i = 0, count = program.functions().size(); i < count; ++i)
    MoveLoopsOut(program.functions()[i], program);
  for (size_t i = 0, count = program.functions().size(); i < count; ++i)
    MoveInnerLoopsOut(program.functions()[i], program);
  for (size_t i = 0, count = program.functions().size(); i < count; ++i)
    MoveBranchesOut(program.functions()[i], program);
  for (size_t i = 0, count = program.functions().size(); i < count; ++i)
    CutAfterRecursion(program.functions()[i], program);
  for (size_t i = 0, count = program.functions().size(); i < count; ++i) {
    Function& function = program.functions()[i];
    NotePosition(function.location);
    shortener.Shorten(function);
    // What is left is a loop that calls the pieces, and it may be long in turn.
    while (EstimateMethodBytes(function) > kLargestMethod) {
      CutIntoPieces(function, program);
      shortener.Shorten(function);
    }
  }
}

}  // namespace dawn
