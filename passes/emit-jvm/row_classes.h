// Arrays of rows, whose buffer is runtime-jvm's `Rows`.
//
// A primitive that takes a row's parts calls a method that is written for that
// kind of row, so the call is as short as for any other element.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ir-schema/stream/stream.h"
#include "passes/emit-jvm/assembler.h"
#include "passes/emit-jvm/linkage.h"

namespace dawn {

// How a row's parts are shared between the buffer's two arrays.
struct RowColumns {
  explicit RowColumns(Layout row);

  int WidthFor(int part) const {
    return parts[part] == Layout::kRef ? references : words;
  }

  Layouts parts;
  // For each part, its place among the row's words or among its references.
  std::vector<int> columns;
  int words = 0;
  int references = 0;
};

// Whether it makes an array of rows, or writes a row.
bool WritesRows(const Instruction& call);

// For each of these the arguments are on the stack, and the result is left.
void EmitRowPrimitive(const Instruction& call, Linkage& linkage,
                      Assembler& code);
void EmitElement(const Instruction& read, Assembler& code);

void AppendRowClasses(const Linkage& linkage, std::vector<ArtifactFile>& files);

}  // namespace dawn
