// Holds checked modules until the last one has shown what constants may run.
// As trees they would take ten times the memory, and most are never wanted.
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
  absl::Status TakeNeeded(const std::vector<std::string>& kept,
                          std::vector<Interface>& interfaces,
                          std::vector<TypedModule>& modules);

 private:
  struct Entry {
    const Interface* interface;
    Record whole;
    // With just what its own constants need, and what that leaves out.
    Record own;
    LeftOut left_out;
  };

  const Declarations& declarations_;
  std::vector<Entry> entries_;
};

}  // namespace dawn
