#include "passes/emit-x64/switches.h"

#include <algorithm>
#include <utility>

namespace dawn {
namespace {

constexpr size_t kMostCompared = 4;
constexpr uint64_t kMostEntriesForCase = 4;

}  // namespace

void Switches::Write(const x86::Gp& value, std::vector<Case> cases,
                     Label otherwise) {
  std::ranges::stable_sort(cases, {}, &Case::number);
  cases.erase(std::unique(cases.begin(), cases.end(),
                          [](const Case& a, const Case& b) {
                            return a.number == b.number;
                          }),
              cases.end());
  Search(value, cases, otherwise);
}

void Switches::Compare(const x86::Gp& value, int64_t number) {
  if (std::in_range<int32_t>(number)) {
    a_.cmp(value, number);
  } else {
    a_.mov(x86::rcx, number);
    a_.cmp(value, x86::rcx);
  }
}

void Switches::Search(const x86::Gp& value, std::span<const Case> cases,
                      Label otherwise) {
  if (cases.size() <= kMostCompared) {
    for (const Case& one : cases) {
      Compare(value, one.number);
      a_.je(one.target);
    }
    a_.jmp(otherwise);
    return;
  }
  if (static_cast<uint64_t>(cases.back().number) - cases.front().number <
      kMostEntriesForCase * cases.size())
    return Index(value, cases, otherwise);
  size_t half = cases.size() / 2;
  Label upper = a_.newLabel();
  Compare(value, cases[half].number);
  a_.jge(upper);
  Search(value, cases.first(half), otherwise);
  a_.bind(upper);
  Search(value, cases.subspan(half), otherwise);
}

void Switches::Index(const x86::Gp& value, std::span<const Case> cases,
                     Label otherwise) {
  int64_t least = cases.front().number;
  Table table{a_.newLabel(),
              std::vector(cases.back().number - least + 1, otherwise)};
  for (const Case& one : cases) table.targets[one.number - least] = one.target;
  a_.mov(x86::rdx, value);
  if (least != 0) {
    a_.mov(x86::rcx, least);
    a_.sub(x86::rdx, x86::rcx);
  }
  a_.cmp(x86::rdx, table.targets.size());
  a_.jae(otherwise);
  a_.lea(x86::rcx, x86::ptr(table.start));
  a_.movsxd(x86::rdx, x86::dword_ptr(x86::rcx, x86::rdx, 2));
  a_.add(x86::rdx, x86::rcx);
  a_.jmp(x86::rdx);
  tables_.push_back(std::move(table));
}

void Switches::WriteTables() {
  for (const Table& table : tables_) {
    a_.align(asmjit::AlignMode::kCode, 4);
    a_.bind(table.start);
    for (const Label& target : table.targets)
      a_.embedLabelDelta(target, table.start, 4);
  }
}

}  // namespace dawn
