// The constants of one class, as static fields that its initialiser fills.
//
// They are written as data for runtime-jvm's ConstantReader, so no size limits
// them. Every number is a zigzag varint. The data is a count of values, and
// then each value after its parts: a kind, a length or a tag, and the elements
// or fields. A reference is the index of an earlier value. An array of rows has
// its two widths, all of its scalars, and then all of its references.
#pragma once

#include <string>
#include <vector>

#include "passes/emit-jvm/assembler.h"
#include "passes/emit-jvm/linkage.h"

namespace dawn {

class ClassConstants {
 public:
  ClassConstants(Linkage& linkage, ClassFile& file)
      : linkage_(linkage), file_(file) {}

  void Push(Constant constant, Assembler& code);
  // Adds the initialiser, if there is anything to initialise.
  void Finish();

 private:
  int IndexOf(Constant constant);
  int64_t NumberFor(Constant part);
  int KindOf(Constant constant);
  void AppendRows(Constant array, std::vector<int64_t>& numbers);

  Linkage& linkage_;
  ClassFile& file_;
  absl::flat_hash_map<Constant, int> indexes_;
  std::string data_;
  // One shape for each class that the data names.
  std::vector<Shape> shapes_;
  absl::flat_hash_map<std::string, int> classes_;
  // The values that have a field.
  std::set<int> fields_;
};

}  // namespace dawn
