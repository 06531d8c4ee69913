// Objects, counts, cells and the runtime's state, as runtime-c/object.h,
// cells.h and control.h have them, and the slots that parts share.

#include <bit>

#include "absl/strings/str_cat.h"
#include "passes/emit-x64/inline_operations.h"

namespace dawn {
namespace {

using x86::CondCode;
using x86::rax;
using x86::rcx;
using x86::rdx;

constexpr char kFreeLists[] = "dawn_free_lists";

void TakeMemory(Frame& f, const x86::Gp& object, int64_t words) {
  auto slowly = [&f, object, words] {
    f.a.mov(rax, words);
    f.CallAside("dawn_allocate_slowly");
    f.a.mov(object, rax);
  };
  if (words > DAWN_MAX_SMALL_WORDS) return slowly();
  Label done = f.a.newLabel();
  f.a.mov(object, Code::Linked());
  f.code.Reach(kFreeLists, 8 * words);
  f.a.test(object, object);
  f.a.jz(f.Rarely(done, slowly));
  f.a.mov(rcx, FieldOf(object, 0));
  f.a.prefetcht0(FieldOf(rcx, 0));
  f.a.mov(Code::Linked(), rcx);
  f.code.Reach(kFreeLists, 8 * words);
  f.a.bind(done);
}

void Allocate(Frame& f, const Instruction& it) {
  int64_t words = it.numbers[0];
  x86::Gp object = f.Target(it.result);
  if (it.arguments.empty()) {
    TakeMemory(f, object, words);
  } else {
    f.Load(object, it.arguments[0]);
  }
  dawn_object head{};
  dawn_initialize(&head, words, static_cast<int>(it.numbers[1]),
                  static_cast<int>(it.numbers[2]));
  f.a.mov(rcx, std::bit_cast<int64_t>(head.head));
  f.a.mov(x86::qword_ptr(object), rcx);
  f.Set(it.result, object);
}

void Deallocate(Frame& f, const Instruction& it) {
  int64_t words = it.numbers[0];
  if (words > DAWN_MAX_SMALL_WORDS) {
    f.Load(rax, it.arguments[0]);
    return f.CallAside("dawn_free_slowly");
  }
  x86::Gp object = f.Use(it.arguments[0], rax);
  f.a.mov(rcx, Code::Linked());
  f.code.Reach(kFreeLists, 8 * words);
  f.a.mov(FieldOf(object, 0), rcx);
  f.a.mov(Code::Linked(), object);
  f.code.Reach(kFreeLists, 8 * words);
}

void Load(Frame& f, const Instruction& it) {
  LoadFrom(f, FieldOf(f.Use(it.arguments[0], rax), it.numbers[0]), it.result);
}

void Store(Frame& f, const Instruction& it) {
  StoreTo(f, FieldOf(f.Use(it.arguments[0], rax), it.numbers[0]),
          it.arguments[1]);
}

void Tag(Frame& f, const Instruction& it) {
  x86::Gp to = f.Target(it.result);
  f.a.movzx(to.r32(), TagOf(f.Use(it.arguments[0], rax)));
  f.Set(it.result, to);
}

template <int kMore>
void Count(Frame& f, const Instruction& it) {
  f.a.add(CountOf(f.Use(it.arguments[0], rax)), kMore);
}

void DropIn(Frame& f, const x86::Gp& object) {
  Label done = f.a.newLabel();
  f.a.sub(CountOf(object), 1);
  f.a.jz(f.Rarely(done, [&f, object] {
    if (object != rax) f.a.mov(rax, object);
    f.CallAside("dawn_destroy");
  }));
  f.a.bind(done);
}

void Drop(Frame& f, const Instruction& it) {
  DropIn(f, f.Use(it.arguments[0], rax));
}

CondCode IsUnique(Frame& f, const Instruction& it) {
  f.a.cmp(CountOf(f.Use(it.arguments[0], rax)), 1);
  return CondCode::kEqual;
}

template <int kValue>
void GiveByte(Frame& f, const Instruction& it) {
  if (it.result != kNoVar)
    f.Copy(f.PlaceOf(it.result), {Place::kConstant, 0, ByteConstant(kValue)});
}

void GetCell(Frame& f, const Instruction& it) {
  x86::Mem word = FieldOf(f.Use(it.arguments[0], rax), 0);
  if (f.LayoutOf(it.result) != Layout::kRef)
    return LoadFrom(f, word, it.result);
  x86::Gp to = f.Target(it.result);
  f.a.mov(to, word);
  f.a.add(CountOf(to), 1);
  f.Set(it.result, to);
}

void SetCell(Frame& f, const Instruction& it) {
  x86::Mem word = FieldOf(f.Use(it.arguments[0], rcx), 0);
  bool is_counted = f.LayoutOf(it.arguments[1]) == Layout::kRef;
  if (is_counted) f.a.mov(rax, word);
  StoreTo(f, word, it.arguments[1]);
  if (is_counted) DropIn(f, rax);
  GiveByte<0>(f, it);
}

// Each part has its own copy of a function of std, so the hash of the name
// before each function tells them apart, and not the address.
CondCode HasSameCode(Frame& f, const Instruction& it) {
  f.a.mov(rax, FieldOf(f.Use(it.arguments[0], rax), 0));
  f.a.mov(rcx, FieldOf(f.Use(it.arguments[1], rcx), 0));
  f.a.mov(rax, x86::qword_ptr(rax, -8));
  f.a.cmp(rax, x86::qword_ptr(rcx, -8));
  return CondCode::kEqual;
}

constexpr char kFailure[] = "dawn_failure";
constexpr char kSuspension[] = "dawn_suspension";
constexpr char kGuardDepth[] = "dawn_guard_depth";

template <const char* kGlobal>
CondCode IsSet(Frame& f, const Instruction&) {
  f.a.mov(rax, Code::Linked());
  f.code.Reach(kGlobal);
  f.a.test(rax, rax);
  return CondCode::kNotZero;
}

void WriteGlobal(Frame& f, const Instruction& it, absl::string_view name) {
  x86::Gp value = f.Use(it.arguments[0], rax);
  f.a.mov(Code::Linked(), value);
  f.code.Reach(name);
  GiveByte<0>(f, it);
}

template <const char* kGlobal>
void SetGlobal(Frame& f, const Instruction& it) {
  WriteGlobal(f, it, kGlobal);
}

template <asmjit::InstId kId>
void StepGuardDepth(Frame& f, const Instruction& it) {
  f.a.emit(kId, Code::Linked());
  f.code.Reach(kGuardDepth);
  GiveByte<0>(f, it);
}

std::string SlotOf(const Instruction& it) {
  return absl::StrCat(DAWN_SLOT_PREFIX, it.function.str());
}

void Import(Frame& f, const Instruction& it) {
  x86::Gp to = f.Target(it.result);
  f.a.mov(to, Code::Linked());
  f.code.Reach(SlotOf(it));
  f.a.add(CountOf(to), 1);
  f.Set(it.result, to);
}

void Export(Frame& f, const Instruction& it) {
  ObjectFile& file = f.code.file();
  file.DefineGlobal(SlotOf(it), Section::kData,
                    file.Reserve(Section::kData, 8));
  Label done = f.a.newLabel();
  f.a.mov(rcx, Code::Linked());
  f.code.Reach(SlotOf(it));
  WriteGlobal(f, it, SlotOf(it));
  f.a.test(rcx, rcx);
  f.a.jz(done);
  DropIn(f, rcx);
  f.a.bind(done);
}

constexpr InlineOperation kOperations[] = {
    {"allocate", Allocate},
    {"deallocate", Deallocate},
    {"load", Load},
    {"store", Store},
    {"tag", Tag},
    {"dup", Count<1>},
    {"uncount", Count<-1>},
    {"drop", Drop},
    {"is_unique", nullptr, IsUnique},
    {"object_is_counted", GiveByte<1>},
    {"is_comptime", GiveByte<0>},
    {"cell_get_ref", GetCell},
    {"cell_get_int", GetCell},
    {"cell_get_float", GetCell},
    {"cell_get_byte", GetCell},
    {"cell_set_ref", SetCell},
    {"cell_set_int", SetCell},
    {"cell_set_float", SetCell},
    {"cell_set_byte", SetCell},
    {"closure_same_code", nullptr, HasSameCode},
    {"failure_pending", nullptr, IsSet<kFailure>},
    {"failure_set", SetGlobal<kFailure>},
    {"suspension_pending", nullptr, IsSet<kSuspension>},
    {"suspension_set", SetGlobal<kSuspension>},
    {"is_guarded", nullptr, IsSet<kGuardDepth>},
    {"guard_enter", StepGuardDepth<x86::Inst::kIdInc>},
    {"guard_leave", StepGuardDepth<x86::Inst::kIdDec>},
    {"import", Import},
    {"export", Export},
};

}  // namespace

void LoadFrom(Frame& frame, x86::Mem memory, Var result) {
  if (frame.LayoutOf(result) == Layout::kFloat) {
    frame.a.movsd(frame.FloatTarget(result), memory);
    return frame.Set(result, frame.FloatTarget(result));
  }
  x86::Gp to = frame.Target(result);
  if (frame.LayoutOf(result) == Layout::kByte) {
    memory.setSize(1);
    frame.a.movzx(to.r32(), memory);
  } else {
    frame.a.mov(to, memory);
  }
  frame.Set(result, to);
}

void StoreTo(Frame& frame, x86::Mem memory, Var value) {
  bool is_byte = frame.LayoutOf(value) == Layout::kByte;
  memory.setSize(is_byte ? 1 : 8);
  if (std::optional<int32_t> bits = frame.ImmediateOf(value)) {
    frame.a.mov(memory, *bits);
  } else if (frame.LayoutOf(value) == Layout::kFloat) {
    frame.a.movsd(memory, frame.UseFloat(value, x86::xmm15));
  } else {
    x86::Gp word = frame.Use(value, rdx);
    frame.a.mov(memory, is_byte ? x86::Gp(word.r8()) : word);
  }
}

std::span<const InlineOperation> ObjectOperations() { return kOperations; }

}  // namespace dawn
