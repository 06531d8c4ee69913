// Holds checked modules until the last one has shown what constants may run.
// As trees they would take several times the memory, and most are never wanted.
#pragma once

#include <string>
#include <vector>

#include "passes/check/shelf/needs.h"

namespace dawn {

class Shelf {
 public:
  explicit Shelf(const Declarations& declarations)
      : declarations_(declarations) {}

  // Takes modules in dependency order. The interface must outlive the shelf.
  void Add(const Interface& interface, TypedModule module);

  // Gives them back, less the functions and impls that neither a constant nor
  // one of the functions `kept` can come to need.
  void TakeNeeded(const std::vector<std::string>& kept,
                  std::vector<Interface>& interfaces,
                  std::vector<TypedModule>& modules);

 private:
  struct Entry {
    const Interface* interface;
    // Its functions have no trees.
    TypedModule module;
    // For each of them.
    std::vector<std::string> packed;
    std::vector<bool> has_constant_literal;
    // What the numbers in `packed` stand for. One may be here many times.
    std::vector<Type> types;
    std::vector<Symbol> texts = {Symbol()};
    std::vector<Row> rows;
  };
  class Packer;
  class Unpacker;

  const Declarations& declarations_;
  std::vector<Entry> entries_;
};

}  // namespace dawn
