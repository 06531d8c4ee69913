#include "passes/emit-x64/allocation.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <queue>
#include <utility>

#include "passes/emit-x64/operations.h"
#include "passes/emit-x64/webs.h"

namespace dawn {
namespace {

// Places the constants, and finds the tests that stay in the flags. Gives the
// variables that are left to be held.
std::vector<bool> FindHeld(const Function& function, Allocation& out) {
  std::vector<bool> is_held(function.variables.size(), true);
  std::vector<int> use_counts(function.variables.size());
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      for (Var argument : instruction.arguments) ++use_counts[argument];
      Var result = instruction.result;
      if (result == kNoVar) continue;
      Layout layout = function.variables[result];
      if (instruction.Is(Op::kUndefined) && layout == Layout::kRef) {
        out.places[result] = {Place::kVacancy};
      } else if (instruction.Is(Op::kConstant)) {
        out.places[result] = {Place::kConstant, 0, instruction.constant};
      } else if (instruction.Is(Op::kNull) || instruction.Is(Op::kUndefined)) {
        out.places[result] = {Place::kConstant, 0, IntConstant(0)};
      }
      is_held[result] =
          out.places[result].kind == Place::kNowhere && !IsValue(layout);
    }
  }
  for (const Block& block : function.blocks) {
    const Instruction& last = block.terminator();
    if (!last.Is(Op::kSwitch) || last.numbers.size() != 1 ||
        (last.numbers[0] & ~1) != 0)
      continue;
    auto test = std::find_if_not(block.instructions.rbegin() + 1,
                                 block.instructions.rend(),
                                 std::mem_fn(&Instruction::is_load));
    if (test == block.instructions.rend() ||
        test->result != last.arguments[0] || use_counts[test->result] != 1 ||
        !IsTest(*test))
      continue;
    out.is_in_flags[test->result] = true;
    is_held[test->result] = false;
  }
  return is_held;
}

// The positions at which one register is taken.
class Occupancy {
 public:
  bool is_empty() const { return words_.empty(); }

  bool IsFreeOver(const Ranges& ranges) const {
    return is_empty() || std::ranges::all_of(ranges, [&](Range range) {
             for (int i = range.begin / 64; i * 64 < range.end; ++i) {
               if ((words_[i] & MaskOf(range, i)) != 0) return false;
             }
             return true;
           });
  }

  void Take(const Ranges& ranges, int end) {
    words_.resize(end / 64 + 1);
    for (Range range : ranges) {
      for (int i = range.begin / 64; i * 64 < range.end; ++i)
        words_[i] |= MaskOf(range, i);
    }
  }

 private:
  static uint64_t MaskOf(Range range, int word) {
    int low = std::max(range.begin - word * 64, 0);
    int high = std::min(range.end - word * 64, 64);
    return ~uint64_t{0} >> (64 - (high - low)) << low;
  }

  std::vector<uint64_t> words_;
};

class Allocator {
 public:
  Allocator(const Function& function, const BlockLayout& layout,
            LiveRanges& line, Allocation& out)
      : function_(function),
        line_(line),
        out_(out),
        webs_(function, layout, line),
        calls_before_(line.end / 2 + 2) {
    out.live_across.resize(line.end / 2);
    for (BlockId id : layout.order) {
      const std::vector<Instruction>& instructions =
          function.blocks[id].instructions;
      for (size_t i = 0; i < instructions.size(); ++i) {
        if (IsCall(instructions[i]))
          NoteCall(instructions[i], line.PositionOf(id, i),
                   layout.frequencies[id]);
      }
    }
    std::partial_sum(calls_before_.begin(), calls_before_.end(),
                     calls_before_.begin());
  }

  void Run() {
    // A short web costs the others little, so it needs fewer uses to go first.
    std::vector<std::pair<float, Var>> queue;
    for (Var var{}; var < function_.variables.size(); ++var) {
      if (line_.ranges[var].empty()) continue;
      int length = 0;
      for (Range range : line_.ranges[var]) length += range.end - range.begin;
      queue.emplace_back(
          -line_.weights[var] / std::log2(2.0F + static_cast<float>(length)),
          var);
    }
    std::ranges::sort(queue);
    std::vector<Var> spilled;
    for (auto [priority, web] : queue) {
      Register chosen = Choose(web);
      if (chosen == kNoRegister) {
        spilled.push_back(web);
      } else {
        Assign(web, chosen);
      }
    }
    PlaceInFrame(std::move(spilled));
    FinishFrame();
    for (Var var{}; var < function_.variables.size(); ++var)
      out_.places[var] = out_.places[webs_.Of(var)];
  }

 private:
  void NoteCall(const Instruction& call, int position, float frequency) {
    calls_.push_back(position);
    calls_before_[position / 2 + 1] = frequency;
    Passer arguments = Passer::For(call);
    for (Var var : PassedBy(call)) arguments.Next(function_.variables[var]);
    for (size_t i = 0; i < call.numbers.size(); ++i)
      arguments.Next(Layout::kInt);
    Passer results = Passer::ForDawn();
    if (call.result != kNoVar) {
      for (Layout part : PartsOf(function_.variables[call.result]))
        results.Next(part);
    }
    out_.frame_words = std::max(
        {out_.frame_words, arguments.next_word(), results.next_word()});
  }

  // The instructions that a range lives across, by half their positions.
  static Range Crossed(Range range) {
    return {(range.begin + 1) / 2, range.end / 2};
  }

  // The cheapest register that is free, unless the frame is cheaper.
  Register Choose(Var web) {
    const Ranges& ranges = line_.ranges[web];
    double saving = 0;
    for (Range range : ranges) {
      auto [first, end] = Crossed(range);
      if (first < end)
        saving += 2 * (calls_before_[end] - calls_before_[first]);
    }
    float gains[kRegisterCount] = {};
    for (const Webs::Wish& wish : webs_.WishesOf(web)) {
      Place wanted = wish.partner == kNoVar
                         ? Place::In(wish.wanted)
                         : out_.places[webs_.Of(wish.partner)];
      if (wanted.kind == Place::kRegister)
        gains[wanted.index] += wish.frequency / 2;
    }
    Register best = kNoRegister;
    // Memory also delays what waits for it, so a register wins a tie.
    double least = 1.5 * line_.weights[web] + std::numeric_limits<float>::min();
    auto consider = [&](Register it, double cost) {
      if (cost - gains[it] >= least || !taken_[it].IsFreeOver(ranges)) return;
      least = cost - gains[it];
      best = it;
    };
    if (function_.variables[web] == Layout::kFloat) {
      for (int i = 0; i < kFloatRegisterCount; ++i) consider(Xmm(i), saving);
      return best;
    }
    for (Register it : kClobbered) consider(it, saving);
    for (Register it : kPreserved) consider(it, taken_[it].is_empty() ? 2 : 0);
    return best;
  }

  void Assign(Var web, Register chosen) {
    out_.places[web] = Place::In(chosen);
    taken_[chosen].Take(line_.ranges[web], line_.end);
    if (std::ranges::count(kPreserved, chosen) > 0) return;
    for (Range range : line_.ranges[web]) {
      auto [first, end] = Crossed(range);
      for (int i = first; i < end; ++i) out_.live_across[i] |= Only(chosen);
    }
  }

  // A linear scan, in which a web is the whole stretch from its start to its
  // end.
  void PlaceInFrame(std::vector<Var> webs) {
    std::ranges::sort(webs, {}, [&](Var web) {
      return std::pair(line_.ranges[web].front().begin, web);
    });
    using Tenant = std::pair<int, int>;
    std::priority_queue<Tenant, std::vector<Tenant>, std::greater<>>
        words_by_end;
    for (Var web : webs) {
      int word = out_.frame_words;
      if (!words_by_end.empty() &&
          words_by_end.top().first <= line_.ranges[web].front().begin) {
        word = words_by_end.top().second;
        words_by_end.pop();
      } else {
        ++out_.frame_words;
      }
      words_by_end.emplace(line_.ranges[web].back().end, word);
      out_.places[web] = {Place::kStack, word};
    }
  }

  void FinishFrame() {
    RegisterSet saved = 0;
    for (int position : calls_) saved |= out_.LiveAcross(position);
    for (; saved != 0; saved &= saved - 1)
      out_.save_words[std::countr_zero(saved)] = out_.frame_words++;
    for (Register it : kPreserved) {
      if (!taken_[it].is_empty()) out_.pushed.push_back(it);
    }
    if (!calls_.empty() && (out_.frame_words + out_.pushed.size()) % 2 == 0)
      ++out_.frame_words;
  }

  const Function& function_;
  LiveRanges& line_;
  Allocation& out_;
  Webs webs_;
  std::vector<int> calls_;
  // For half of each position: the runs of all the calls before it.
  std::vector<double> calls_before_;
  Occupancy taken_[kRegisterCount];
};

}  // namespace

Allocation AllocateRegisters(const Function& function, const ControlFlow& flow,
                             const BlockLayout& layout) {
  Allocation allocation{
      .places = std::vector<Place>(function.variables.size()),
      .is_in_flags = std::vector<bool>(function.variables.size())};
  LiveRanges line(function, flow, layout, FindHeld(function, allocation));
  Allocator(function, layout, line, allocation).Run();
  return allocation;
}

}  // namespace dawn
