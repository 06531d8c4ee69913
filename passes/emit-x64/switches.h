// A SWITCH on a number: a table of jumps where its cases are dense, and a
// binary search elsewhere.
#pragma once

#include <span>
#include <vector>

#include "passes/emit-x64/frame.h"

namespace dawn {

class Switches {
 public:
  struct Case {
    int64_t number;
    Label target;
  };

  explicit Switches(x86::Assembler& assembler) : a_(assembler) {}

  // The value is in neither rcx nor rdx. Of two equal cases the first counts.
  void Write(const x86::Gp& value, std::vector<Case> cases, Label otherwise);
  // Call it once every target is bound.
  void WriteTables();

 private:
  struct Table {
    Label start;
    std::vector<Label> targets;
  };

  void Compare(const x86::Gp& value, int64_t number);
  void Search(const x86::Gp& value, std::span<const Case> cases,
              Label otherwise);
  void Index(const x86::Gp& value, std::span<const Case> cases,
             Label otherwise);

  x86::Assembler& a_;
  std::vector<Table> tables_;
};

}  // namespace dawn
