#include "passes/split/split.h"

#include "passes/lib/os/process_main.h"
#include "passes/split/long_lists.h"
#include "passes/split/pieces.h"
#include "passes/split/recursion.h"

namespace dawn {
namespace {

// HotSpot never compiles a method of more than 8,000 bytes.
constexpr int kLargestMethod = 7800;

// A little more than emit-jvm will take.
int EstimateBytes(const Function& function) {
  size_t bytes = 0;
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (instruction.Is(Op::kConstant)) continue;
      bool converts = instruction.Is(Op::kArray) || instruction.Is(Op::kJava) ||
                      instruction.Is(Op::kJump);
      bytes +=
          (instruction.shape != nullptr ? 9 : 5) +
          (converts ? 5 : 2) * instruction.arguments.size() +
          (instruction.targets.size() > 2 ? 8 * instruction.targets.size() : 0);
    }
  }
  return static_cast<int>(bytes);
}

}  // namespace

void Split(CoreModule& program) {
  ListShortener shortener;
  for (size_t i = 0, count = program.functions().size(); i < count; ++i)
    CutAfterRecursion(program.functions()[i], program);
  for (size_t i = 0, count = program.functions().size(); i < count; ++i) {
    Function& function = program.functions()[i];
    NotePosition(function.location);
    shortener.Shorten(function);
    // What is left is a loop that calls the pieces, and it may be long in turn.
    while (EstimateBytes(function) > kLargestMethod) {
      CutIntoPieces(function, program);
      shortener.Shorten(function);
    }
  }
}

}  // namespace dawn
