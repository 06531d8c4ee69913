#include "passes/emit-x64/code.h"

#include "absl/strings/str_cat.h"
#include "passes/emit-x64/convention.h"
#include "passes/lib/os/process_main.h"

namespace dawn {

Code::Code() {
  holder_.init(asmjit::Environment(asmjit::Arch::kX64));
  holder_.setErrorHandler(this);
  holder_.attach(&assembler_);
  assembler_.addEncodingOptions(asmjit::EncodingOptions::kOptimizeForSize |
                                asmjit::EncodingOptions::kOptimizedAlign);
}

void Code::handleError(asmjit::Error, const char* message,
                       asmjit::BaseEmitter*) {
  FailInternally(message);
}

Label Code::LabelOf(Symbol function) {
  auto [entry, is_new] = functions_.try_emplace(function);
  if (is_new) entry->second = assembler_.newLabel();
  return entry->second;
}

void Code::Transfer(asmjit::InstId instruction, absl::string_view function) {
  // AsmJit has no outside symbols, so this is its own target until it is
  // linked.
  assembler_.db(instruction == x86::Inst::kIdCall ? 0xe8 : 0xe9);
  assembler_.dd(0);
  file_.Reach(assembler_.offset(), file_.Global(function), true);
}

void Code::CallAside(const char* function, bool keeps_floats) {
  auto [entry, is_new] = asides_.try_emplace({function, keeps_floats});
  if (is_new) entry->second = assembler_.newLabel();
  assembler_.call(entry->second);
}

void Code::WriteAside(const std::string& function, bool keeps_floats) {
  x86::Assembler& a = assembler_;
  int float_count = keeps_floats ? kFloatRegisterCount : 0;
  size_t start = a.offset();
  for (Register it : kClobbered) a.push(x86::gpq(it));
  // A function that calls nothing else does not align its stack.
  a.push(x86::rbp);
  a.mov(x86::rbp, x86::rsp);
  a.and_(x86::rsp, -16);
  if (keeps_floats) a.sub(x86::rsp, 8 * float_count);
  for (int i = 0; i < float_count; ++i)
    a.movsd(x86::ptr(x86::rsp, 8 * i), x86::xmm(i));
  a.mov(x86::rdi, x86::rax);
  a.mov(x86::rsi, x86::rcx);
  Transfer(x86::Inst::kIdCall, function);
  for (int i = 0; i < float_count; ++i)
    a.movsd(x86::xmm(i), x86::ptr(x86::rsp, 8 * i));
  a.leave();
  for (size_t i = std::size(kClobbered); i-- > 0;)
    a.pop(x86::gpq(kClobbered[i]));
  a.ret();
  file_.NameFunction(absl::StrCat(function, "$aside"), start,
                     a.offset() - start);
}

void Code::Finish() {
  for (const auto& [key, label] : asides_) {
    assembler_.align(asmjit::AlignMode::kCode, 16);
    assembler_.bind(label);
    WriteAside(std::string(key.first), key.second);
  }
  if (holder_.hasUnresolvedLinks() || holder_.hasRelocEntries())
    FailInternally("the code names a label that it lacks");
  for (auto [offset, function] : objects_.labels())
    file_.Point(Section::kData, offset,
                Address::In(Section::kText, OffsetOf(function)));
  const asmjit::CodeBuffer& buffer = holder_.textSection()->buffer();
  file_.BytesOf(Section::kText).assign(buffer.begin(), buffer.end());
}

}  // namespace dawn
