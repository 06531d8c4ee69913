#include "passes/emit-x64/function_writer.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "absl/strings/str_cat.h"
#include "ir-schema/base/enum_names.h"
#include "passes/emit-x64/inline_operations.h"
#include "passes/emit-x64/operations.h"
#include "passes/emit-x64/switches.h"
#include "passes/lib/c/stubs.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

using x86::CondCode;
using x86::rax;

// A larger frame could step over the guard below the stack.
constexpr int kWordsBetweenProbes = 8 << 10;

class FunctionWriter {
 public:
  FunctionWriter(const Function& function, Code& code)
      : function_(function),
        flow_(function),
        layout_(function, flow_),
        allocation_(AllocateRegisters(function, flow_, layout_)),
        f_(function, allocation_, code),
        a_(code.assembler()),
        switches_(a_),
        labels_(function.blocks.size()) {}

  void Write() {
    std::vector<BlockId> written = LabelBlocks();
    WriteEntry();
    int position = 0;
    size_t next = 0;
    for (BlockId id : layout_.order) {
      const std::vector<Instruction>& instructions =
          function_.blocks[id].instructions;
      if (next < written.size() && written[next] == id) {
        a_.bind(labels_[id]);
        next_ = ++next < written.size() ? labels_[written[next]] : Label();
        for (size_t i = 0; i < instructions.size(); ++i) {
          f_.set_position(position + 2 * static_cast<int>(i + 1));
          WriteInstruction(std::span(instructions).subspan(i));
        }
      }
      position += 2 * static_cast<int>(instructions.size() + 1);
    }
    f_.WriteRarePaths();
    switches_.WriteTables();
  }

 private:
  // Between the return address of a call and the function's own.
  int frame_words() const {
    return allocation_.frame_words +
           static_cast<int>(allocation_.pushed.size());
  }
  Passer OwnPasser() const { return Passer::ForDawn(frame_words() + 1); }

  bool OnlyJumps(const Block& block) const {
    const Instruction& jump =
        *std::ranges::find_if_not(block.instructions, &Instruction::is_load);
    return jump.Is(Op::kJump) &&
           std::ranges::equal(function_.blocks[jump.targets[0]].parameters,
                              jump.arguments, [&](Var to, Var from) {
                                return f_.PlaceOf(to).kind == Place::kNowhere ||
                                       f_.PlaceOf(to) == f_.PlaceOf(from);
                              });
  }

  // A block that would only jump shares its target's label. Gives the others.
  std::vector<BlockId> LabelBlocks() {
    std::vector<bool> is_written(function_.blocks.size());
    for (size_t i = flow_.order().size(); i-- > 0;) {
      BlockId id = flow_.order()[i];
      const Block& block = function_.blocks[id];
      if (labels_[id].isValid()) continue;
      BlockId target = id != kEntryBlock && OnlyJumps(block)
                           ? block.terminator().targets[0]
                           : id;
      // This also holds for the start of a loop, which is labelled early.
      if (!labels_[target].isValid()) {
        labels_[target] = a_.newLabel();
        is_written[target] = true;
      }
      labels_[id] = labels_[target];
    }
    std::vector<BlockId> written = layout_.order;
    std::erase_if(written, [&](BlockId id) { return !is_written[id]; });
    return written;
  }

  void WriteEntry() {
    for (Register it : allocation_.pushed) a_.push(x86::gpq(it));
    for (int left = allocation_.frame_words; left > 0;
         left -= kWordsBetweenProbes) {
      a_.sub(x86::rsp, 8 * std::min(left, kWordsBetweenProbes));
      if (left > kWordsBetweenProbes) a_.mov(x86::ptr(x86::rsp), rax);
    }
    Passer passer = OwnPasser();
    for (Var var : function_.parameters())
      moves_.push_back({f_.PlaceOf(var), passer.Next(f_.LayoutOf(var))});
    FlushMoves();
  }

  void WriteReturn(const Instruction& exit) {
    Passer passer = OwnPasser();
    for (Var var : exit.arguments)
      moves_.push_back({passer.Next(f_.LayoutOf(var)), f_.PlaceOf(var)});
    FlushMoves();
    if (allocation_.frame_words > 0)
      a_.add(x86::rsp, 8 * allocation_.frame_words);
    for (size_t i = allocation_.pushed.size(); i-- > 0;)
      a_.pop(x86::gpq(allocation_.pushed[i]));
    a_.ret();
  }

  void FlushMoves() {
    f_.CopyAll(moves_);
    moves_.clear();
  }

  // Writes the first of a block's remaining instructions.
  void WriteInstruction(std::span<const Instruction> rest) {
    const Instruction& it = rest[0];
    if (it.line != 0) line_ = it.line;
    switch (it.op) {
      case Op::kConstant:
      case Op::kUndefined:
      case Op::kNull:
      case Op::kPart:
        return;
      case Op::kJump:
        return WriteJump(it);
      case Op::kSwitch:
        return WriteSwitch(it);
      case Op::kReturn:
        return WriteReturn(it);
      case Op::kUnreachable:
        a_.ud2();
        return;
      default:
        break;
    }
    const InlineOperation* operation = FindInline(it);
    if (operation == nullptr) {
      if (!IsCall(it))
        FailInternally(
            absl::StrCat("`", NameOf(it.op), "` has no machine code"));
      return WriteCall(it, rest.subspan(1));
    }
    if (operation->write != nullptr) return operation->write(f_, it);
    condition_ = operation->test(f_, it);
    if (it.result == kNoVar || allocation_.is_in_flags[it.result]) return;
    a_.set(condition_, x86::al);
    a_.movzx(f_.Target(it.result).r32(), x86::al);
    f_.Set(it.result, f_.Target(it.result));
  }

  void GoTo(const Label& label) {
    if (label != next_) a_.jmp(label);
  }

  void WriteJump(const Instruction& jump) {
    const Vars& parameters = function_.blocks[jump.targets[0]].parameters;
    for (size_t i = 0; i < parameters.size(); ++i)
      moves_.push_back(
          {f_.PlaceOf(parameters[i]), f_.PlaceOf(jump.arguments[i])});
    FlushMoves();
    GoTo(labels_[jump.targets[0]]);
  }

  void Branch(CondCode condition, const Label& yes, const Label& no) {
    if (yes == next_) {
      a_.j(x86::negateCond(condition), no);
    } else {
      a_.j(condition, yes);
      GoTo(no);
    }
  }

  void WriteSwitch(const Instruction& choice) {
    const Label& otherwise = labels_[choice.targets.back()];
    const Label& first = labels_[choice.targets[0]];
    if (allocation_.is_in_flags[choice.arguments[0]])
      return Branch(
          choice.numbers[0] == 1 ? condition_ : x86::negateCond(condition_),
          first, otherwise);
    x86::Gp value = f_.Use(choice.arguments[0], rax);
    if (choice.numbers.size() == 1 &&
        std::in_range<int32_t>(choice.numbers[0])) {
      a_.cmp(value, choice.numbers[0]);
      return Branch(CondCode::kEqual, first, otherwise);
    }
    std::vector<Switches::Case> cases;
    for (size_t i = 0; i < choice.numbers.size(); ++i)
      cases.push_back({choice.numbers[i], labels_[choice.targets[i]]});
    switches_.Write(value, std::move(cases), otherwise);
  }

  void WriteCall(const Instruction& call, std::span<const Instruction> after) {
    bool returns = !after[0].Is(Op::kUnreachable);
    RegisterSet saved = returns ? f_.live_across() : 0;
    auto for_each_saved = [&](auto copy) {
      for (RegisterSet left = saved; left != 0; left &= left - 1) {
        auto it = static_cast<Register>(std::countr_zero(left));
        copy(Place::In(it), Place{Place::kStack, allocation_.save_words[it]});
      }
    };
    if (call.Is(Op::kExtern)) StartLoans(call);
    for_each_saved([&](Place held, Place word) { f_.Copy(word, held); });
    PassArguments(call);
    if (call.Is(Op::kCall) || call.Is(Op::kCallCode)) {
      CallDawn(call, after);
    } else {
      CallC(call);
    }
    for_each_saved([&](Place held, Place word) { f_.Copy(held, word); });
    if (call.Is(Op::kExtern)) f_.code.CallAside("dawn_lend_end", true);
  }

  void StartLoans(const Instruction& call) {
    for (Var var : call.arguments) {
      if (f_.LayoutOf(var) != Layout::kRef) continue;
      f_.Load(rax, var);
      f_.code.CallAside("dawn_lend", true);
    }
    f_.code.CallAside("dawn_lend_start", true);
  }

  void PassArguments(const Instruction& call) {
    Passer passer = Passer::For(call);
    for (Var var : PassedBy(call))
      moves_.push_back({passer.Next(f_.LayoutOf(var)), f_.PlaceOf(var)});
    for (int64_t number : call.numbers)
      moves_.push_back({passer.Next(Layout::kInt),
                        {Place::kConstant, 0, IntConstant(number)}});
    if (call.Is(Op::kCallCode))
      moves_.push_back({Place::In(kRcx), f_.PlaceOf(call.arguments[0])});
    FlushMoves();
  }

  void NoteCallSite() {
    f_.code.call_sites().Add(a_.offset(), frame_words(), function_, line_);
  }

  void CallDawn(const Instruction& call, std::span<const Instruction> after) {
    if (call.Is(Op::kCall)) {
      a_.call(f_.code.LabelOf(call.function));
    } else {
      a_.call(x86::rcx);
    }
    NoteCallSite();
    Passer passer = Passer::ForDawn();
    auto take = [&](Var var) {
      moves_.push_back({f_.PlaceOf(var), passer.Next(f_.LayoutOf(var))});
    };
    if (!IsValue(f_.LayoutOf(call.result))) take(call.result);
    for (size_t i = 0; after[i].Is(Op::kPart); ++i) take(after[i].result);
    FlushMoves();
  }

  void CallC(const Instruction& call) {
    if (call.Is(Primitive::kStackNote)) {
      // Where the call puts its return address.
      a_.lea(x86::rdi, x86::ptr(x86::rsp, -8));
      f_.code.Transfer(x86::Inst::kIdCall, "dawn_trace_note");
      NoteCallSite();
    } else {
      f_.code.Transfer(x86::Inst::kIdCall, CNameOf(call));
    }
    if (call.result == kNoVar) return;
    if (f_.LayoutOf(call.result) == Layout::kFloat)
      return f_.Set(call.result, x86::xmm0);
    if (f_.LayoutOf(call.result) == Layout::kByte) a_.movzx(x86::eax, x86::al);
    f_.Set(call.result, rax);
  }

  std::string CNameOf(const Instruction& call) const {
    if (call.Is(Op::kExtern)) return StubSignature(function_, call).name;
    if (call.Is(Primitive::kStackPrint)) return "dawn_trace_print";
    return absl::StrCat("dawn_", call.Is(Op::kRuntime)
                                     ? absl::string_view(call.function.str())
                                     : InfoOf(call.primitive).name);
  }

  const Function& function_;
  ControlFlow flow_;
  BlockLayout layout_;
  Allocation allocation_;
  Frame f_;
  x86::Assembler& a_;
  Switches switches_;
  std::vector<Label> labels_;
  std::vector<Move> moves_;
  // That of the block after the one being written.
  Label next_;
  // What the last test left in the flags.
  CondCode condition_ = CondCode::kEqual;
  int line_ = 0;
};

}  // namespace

void WriteFunction(const Function& function, Code& code) {
  NotePosition(function.location);
  x86::Assembler& a = code.assembler();
  // The hash ends where the function starts, at a multiple of sixteen.
  while (a.offset() % 16 != 8) a.int3();
  a.dq(StableHash(function.name.str()));
  size_t start = a.offset();
  a.bind(code.LabelOf(function.name));
  FunctionWriter(function, code).Write();
  code.file().NameFunction(function.name.str(), start, a.offset() - start);
}

}  // namespace dawn
