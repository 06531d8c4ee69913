// What a program's entry reaches, and who names whom. No body is decoded whole.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "ir-schema/core/core_codec.h"

namespace dawn {

class ProgramGraph {
 public:
  struct Module {
    const Record* record;
    std::unique_ptr<CoreDecoder> decoder;
    // Among the Core records of the input. Negative for a dependency's.
    int number;
  };

  struct Node {
    int module;
    // Among the module's functions.
    int index;
    int size;
    Function sketch;
    // The nodes that it names, each once.
    std::vector<int> named;
  };

  // Without C, an `extern c` function also reaches its fallback.
  explicit ProgramGraph(bool has_c) : has_c_(has_c) {}

  // The record must outlive the graph. Any but Core is ignored.
  absl::Status Add(const Record& record, bool is_dependency);
  // Gives the node of that function, having added all that it reaches.
  absl::StatusOr<int> Reach(Symbol root);

  // Empty when there is none.
  Symbol main() const { return main_; }
  const std::vector<Symbol>& tests() const { return tests_; }
  const std::vector<Module>& modules() const { return modules_; }
  const std::deque<Node>& nodes() const { return nodes_; }
  // Negative unless it has been reached.
  int NodeOf(Symbol name) const;

 private:
  struct Entry {
    int module;
    int index;
    int node = -1;
  };

  absl::StatusOr<int> AddNode(Symbol name);

  bool has_c_;
  Symbol main_;
  std::vector<Symbol> tests_;
  std::vector<Module> modules_;
  int input_count_ = 0;
  absl::flat_hash_map<Symbol, Entry> entries_;
  std::deque<Node> nodes_;
};

}  // namespace dawn
