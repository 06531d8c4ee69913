#include "passes/own/reuse.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>
#include <vector>

#include "ir-schema/core/control_flow.h"

namespace dawn {
namespace {

// How far a token is followed, which keeps the pass linear.
constexpr size_t kMaxBlocks = 64;
constexpr size_t kMaxInstructions = 500;
// A token that passes more exits than this costs more code than it saves time.
constexpr size_t kMaxFreesPerUse = 8;
// A larger object may need a word more than its fields, to count them.
constexpr int kMaxWords = 200;

class Reuser {
 public:
  explicit Reuser(Function& function)
      : function_(function), flow_(function), frees_(function.blocks.size()) {}

  void Run() {
    for (BlockId block : flow_.order()) {
      for (size_t i = 0; i < function_.blocks[block].instructions.size(); ++i) {
        if (function_.blocks[block].instructions[i].Is(Op::kRelease))
          Pair(block, i);
      }
    }
    for (BlockId block : flow_.order()) {
      std::vector<Instruction>& instructions =
          function_.blocks[block].instructions;
      if (!instructions.back().Is(Op::kUnreachable))
        instructions.insert(instructions.begin(), frees_[block].begin(),
                            frees_[block].end());
    }
  }

 private:
  Instruction* FindConstruct(BlockId block, size_t from, int words) {
    std::vector<Instruction>& instructions =
        function_.blocks[block].instructions;
    for (size_t i = from;
         i < std::min(instructions.size(), from + kMaxInstructions); ++i) {
      if (instructions[i].Is(Op::kConstruct) &&
          instructions[i].shape->WordCount() == words)
        return &instructions[i];
    }
    return nullptr;
  }

  void Pair(BlockId start, size_t index) {
    Instruction& release = function_.blocks[start].instructions[index];
    if (release.shape->WordCount() > kMaxWords) return;
    // The blocks that every path reaches with the token unspent, in order, each
    // with its use of the token. A loop's header is never among them.
    std::vector<std::pair<BlockId, Instruction*>> region = {
        {start, FindConstruct(start, index, release.shape->WordCount())}};
    std::map<BlockId, size_t> arrivals;
    for (size_t i = 0; i < region.size() && region.size() < kMaxBlocks; ++i) {
      if (region[i].second != nullptr) continue;
      for (BlockId target :
           function_.blocks[region[i].first].terminator().targets) {
        if (++arrivals[target] == flow_.predecessors(target).size() &&
            target != start)
          region.emplace_back(
              target, FindConstruct(target, 0, release.shape->WordCount()));
      }
    }
    // Go back from the uses. An edge that leaves their paths frees the token.
    std::map<BlockId, bool> needs_token;
    std::vector<BlockId> freeing;
    size_t uses = 0;
    for (auto entry = region.rbegin(); entry != region.rend(); ++entry) {
      auto [block, use] = *entry;
      const auto& targets = function_.blocks[block].terminator().targets;
      auto needs = [&](BlockId target) { return needs_token[target]; };
      if (use != nullptr) {
        ++uses;
      } else if (std::ranges::any_of(targets, needs)) {
        std::ranges::remove_copy_if(targets, std::back_inserter(freeing),
                                    needs);
      } else {
        continue;
      }
      needs_token[block] = true;
    }
    if (uses == 0 || freeing.size() > uses * kMaxFreesPerUse) return;

    Var token = release.result = function_.NewVar(Layout::kRef);
    for (auto [block, use] : region) {
      if (use == nullptr) continue;
      use->op = Op::kReuse;
      use->arguments.insert(use->arguments.begin(), token);
    }
    for (BlockId block : freeing)
      frees_[block].push_back({.op = Op::kFree, .arguments = {token}});
  }

  Function& function_;
  ControlFlow flow_;
  // What each block must start with.
  std::vector<std::vector<Instruction>> frees_;
};

}  // namespace

void ReuseMemory(Function& function) { Reuser(function).Run(); }

}  // namespace dawn
