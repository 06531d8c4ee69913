// Arrays and strings, as runtime-c/arrays.h and text.h have them.

#include <bit>

#include "passes/emit-x64/inline_operations.h"
#include "runtime-c/arrays.h"

namespace dawn {
namespace {

using x86::CondCode;
using x86::rax;
using x86::rcx;
using x86::rdx;

x86::Mem LengthOf(const x86::Gp& it) {
  return FieldOf(it, offsetof(dawn_extent, length));
}
x86::Mem CapacityOf(const x86::Gp& it) {
  return FieldOf(it, offsetof(dawn_extent, capacity));
}
x86::Mem FirstOf(const x86::Gp& it) {
  return FieldOf(it, offsetof(dawn_extent, first));
}

// The element at the index that is the second argument. It uses rax and rcx.
x86::Mem ElementOf(Frame& f, const Instruction& it, int64_t stride,
                   int64_t offset) {
  f.a.mov(rax, FirstOf(f.Use(it.arguments[0], rax)));
  if (std::optional<int32_t> index = f.ImmediateOf(it.arguments[1]);
      index && std::in_range<int32_t>(*index * stride + offset))
    return x86::qword_ptr(rax, static_cast<int32_t>(*index * stride + offset));
  x86::Gp index = f.Use(it.arguments[1], rcx);
  // An address can multiply by up to eight.
  int shift = std::min(3, std::countr_zero(static_cast<uint64_t>(stride)));
  int64_t factor = stride >> shift;
  if (factor == 2 || factor == 3 || factor == 5 || factor == 9) {
    f.a.lea(rcx, x86::ptr(index, index,
                          std::countr_zero(static_cast<uint64_t>(factor - 1))));
  } else if (factor != 1) {
    f.a.imul(rcx, index, factor);
  }
  return x86::qword_ptr(rax, factor == 1 ? index : x86::Gp(rcx), shift,
                        static_cast<int32_t>(offset));
}

x86::Mem ElementFor(Frame& f, const Instruction& it, Var value) {
  if (!it.numbers.empty())
    return ElementOf(f, it, it.numbers[0], it.numbers[1]);
  return ElementOf(f, it, f.LayoutOf(value) == Layout::kByte ? 1 : 8, 0);
}

void LoadElement(Frame& f, const Instruction& it) {
  LoadFrom(f, ElementFor(f, it, it.result), it.result);
}

void StoreElement(Frame& f, const Instruction& it) {
  StoreTo(f, ElementFor(f, it, it.arguments[2]), it.arguments[2]);
}

void Length(Frame& f, const Instruction& it) {
  LoadFrom(f, LengthOf(f.Use(it.arguments[0], rax)), it.result);
}

// As signed numbers these tags fit a byte, which the processor decodes sooner.
void CompareTag(Frame& f, const x86::Gp& object, int tag) {
  f.a.cmp(TagOf(object), static_cast<int16_t>(tag));
}

CondCode IsArray(Frame& f, const Instruction& it) {
  CompareTag(f, f.Use(it.arguments[0], rax), DAWN_TAG_VIEW);
  return CondCode::kUnsignedGE;
}

void LengthOrZero(Frame& f, const Instruction& it) {
  x86::Gp object = f.Use(it.arguments[0], rax);
  x86::Gp to = f.Target(it.result);
  // Every object has a first word.
  CompareTag(f, object, DAWN_TAG_VIEW);
  f.a.mov(x86::ecx, 0);
  f.a.mov(to, LengthOf(object));
  f.a.cmovb(to, rcx);
  f.Set(it.result, to);
}

// Goes to `otherwise`, with the flags saying unequal, if it is shared. Then
// compares the tag.
void TestWritable(Frame& f, const x86::Gp& array, int64_t kind,
                  Label otherwise) {
  f.a.cmp(CountOf(array), 1);
  f.a.jne(otherwise);
  CompareTag(f, array, dawn_tag_for(kind));
}

CondCode CanStore(Frame& f, const Instruction& it) {
  Label done = f.a.newLabel();
  TestWritable(f, f.Use(it.arguments[0], rax), it.numbers[0], done);
  f.a.bind(done);
  return CondCode::kEqual;
}

CondCode CanSet(Frame& f, const Instruction& it) {
  x86::Gp array = f.Use(it.arguments[0], rax);
  Label done = f.a.newLabel();
  Label other = f.Rarely(done, [&f, array] {
    f.a.mov(rax, array);
    f.CallAside("dawn_view_is_alone");
    f.a.cmp(x86::al, 1);
  });
  TestWritable(f, array, it.numbers[0], other);
  f.a.jne(other);
  f.a.bind(done);
  return CondCode::kEqual;
}

// The rare path on which `sequence` is replaced by one with that much room.
Label Reserving(Frame& f, const x86::Gp& sequence, Label back, int room,
                std::optional<int64_t> kind) {
  return f.Rarely(back, [&f, sequence, room, kind] {
    f.a.mov(rax, sequence);
    f.a.mov(rcx, room);
    if (kind) f.a.mov(rdx, *kind);
    f.CallAside(kind ? "dawn_array_reserve" : "dawn_string_reserve");
    f.a.mov(sequence, rax);
  });
}

void Unshare(Frame& f, const Instruction& it) {
  x86::Gp array = f.Target(it.result);
  f.Load(array, it.arguments[0]);
  Label done = f.a.newLabel();
  Label copy = Reserving(f, array, done, 0, it.numbers[0]);
  TestWritable(f, array, it.numbers[0], copy);
  f.a.jne(copy);
  f.a.bind(done);
  f.Set(it.result, array);
}

// Leaves an unshared sequence with that much room, and its length in rcx.
void MakeRoom(Frame& f, const x86::Gp& sequence, int room,
              std::optional<int64_t> kind) {
  Label again = f.a.newLabel();
  Label grow = Reserving(f, sequence, again, room, kind);
  f.a.cmp(CountOf(sequence), 1);
  f.a.jne(grow);
  f.a.mov(rcx, CapacityOf(sequence));
  f.a.sub(rcx, LengthOf(sequence));
  f.a.cmp(rcx, room);
  f.a.jl(grow);
  f.a.bind(again);
  f.a.mov(rcx, LengthOf(sequence));
}

void Extend(Frame& f, const Instruction& it) {
  x86::Gp array = f.Target(it.result);
  f.Load(array, it.arguments[0]);
  MakeRoom(f, array, 1, it.numbers[0]);
  f.a.add(rcx, 1);
  f.a.mov(LengthOf(array), rcx);
  f.Set(it.result, array);
}

void ByteAt(Frame& f, const Instruction& it) {
  x86::Mem byte = ElementOf(f, it, 1, 0);
  byte.setSize(1);
  f.a.movzx(f.Target(it.result).r32(), byte);
  f.Set(it.result, f.Target(it.result));
}

void WordAt(Frame& f, const Instruction& it) {
  int64_t width = f.BitsOf(it.arguments[2]).value_or(0);
  if (width == 4 || width == 8) {
    x86::Mem word = ElementOf(f, it, 1, 0);
    word.setSize(width);
    f.a.mov(width == 4 ? x86::Gp(x86::eax) : x86::Gp(rax), word);
  } else {
    f.Load(rax, it.arguments[0]);
    f.Load(rcx, it.arguments[1]);
    f.Load(rdx, it.arguments[2]);
    f.CallAside("dawn_string_word");
  }
  f.Set(it.result, rax);
}

template <bool kIsWord>
void Push(Frame& f, const Instruction& it) {
  f.Load(rax, it.arguments[0]);
  MakeRoom(f, rax, kIsWord ? 8 : 1, std::nullopt);
  if (kIsWord) f.Load(rdx, it.arguments[2]);
  f.a.lea(rdx, kIsWord ? x86::ptr(rcx, rdx) : x86::ptr(rcx, 1));
  f.a.mov(LengthOf(rax), rdx);
  f.a.add(rcx, FirstOf(rax));
  x86::Gp value = f.Use(it.arguments[1], rdx);
  f.a.mov(x86::ptr(rcx), kIsWord ? value : x86::Gp(value.r8()));
  f.Set(it.result, rax);
}

// Parsers compare many strings of one character.
CondCode AreEqual(Frame& f, const Instruction& it) {
  x86::Gp left = f.Use(it.arguments[0], rax);
  x86::Gp right = f.Use(it.arguments[1], rcx);
  Label done = f.a.newLabel();
  f.a.mov(rdx, LengthOf(left));
  f.a.cmp(rdx, LengthOf(right));
  f.a.jne(done);
  f.a.cmp(rdx, 1);
  f.a.jne(f.Rarely(done, [&f, left, right] {
    f.a.mov(rax, left);
    f.a.mov(rcx, right);
    f.CallAside("dawn_string_equal");
    f.a.cmp(x86::al, 1);
  }));
  f.a.mov(rax, FirstOf(left));
  f.a.mov(rcx, FirstOf(right));
  f.a.movzx(x86::eax, x86::byte_ptr(rax));
  f.a.cmp(x86::al, x86::byte_ptr(rcx));
  f.a.bind(done);
  return CondCode::kEqual;
}

constexpr InlineOperation kOperations[] = {
    {"load_element", LoadElement},
    {"store_element", StoreElement},
    {"array_length", Length},
    {"object_length", LengthOrZero},
    {"object_is_array", nullptr, IsArray},
    {"array_can_store", nullptr, CanStore},
    {"array_can_set", nullptr, CanSet},
    {"array_can_grow", nullptr, CanSet},
    {"array_unshare", Unshare},
    {"array_extend", Extend},
    {"string_size", Length},
    {"string_byte", ByteAt},
    {"string_word", WordAt},
    {"string_push_byte", Push<false>},
    {"string_push_word", Push<true>},
    {"string_equal", nullptr, AreEqual},
    {"string_to_bytes", WriteIdentity},
    {"bytes_to_string", WriteIdentity},
};

}  // namespace

std::span<const InlineOperation> SequenceOperations() { return kOperations; }

}  // namespace dawn
