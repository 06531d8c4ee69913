// Finds, for a whole program, which references need to be counted.
//
// The JVM frees memory by itself, so a count serves only to tell whether an
// update may be in place. So demands spread backwards from the updates, through
// jumps, calls, results and fields, and all that they do not reach is free of
// counting.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/core/core.h"

namespace dawn {

// What may become of a reference. Each includes those before it.
enum class Need : uint8_t {
  // It is only read.
  kNone,
  // It is stored where nothing counts. That place is one holder for good.
  kKept,
  // It goes where its count must be right: to a string's update, an array's
  // element or a cell.
  kCounted,
  // It, or something in its fields, is an array that is updated. Only this
  // makes the field that it was read from counted.
  kUpdated
};

// Whether it gives its first argument itself, whatever that one's count.
bool PassesOn(const Instruction& call);

class Demands {
 public:
  explicit Demands(const CoreModule& program);

  // Functions are given by their index in the program.
  Need OfVariable(int function, Var var) const {
    return needs_[first_variables_[function] + var];
  }
  // What the instruction does with an argument.
  Need OfArgument(int function, const Instruction& instruction,
                  size_t argument) const;

  bool IsCounted(Shape shape, int field) const;
  // Whether it has a counted field, and so a count of its own.
  bool IsHolder(Shape shape) const;

 private:
  using Node = int;
  static constexpr Node kNoNode = -1;
  // Where an argument goes: it needs `least`, and whatever `node` does.
  struct Destination {
    Need least = Need::kNone;
    Node node = kNoNode;
  };
  // The target needs what the source does, if that is at least `threshold`.
  struct Edge {
    Node target;
    Need threshold;
  };

  Node NewNodes(size_t count);
  void AddNodes(int function);
  void AddEdges(int function);
  void AddDefinition(int function, const Instruction& instruction,
                     const std::vector<Node>& sources);
  void Connect(Node source, Node target, Need threshold);
  void AssumeOtherParts(const std::vector<bool>& is_value);
  void Spread();

  Node VariableNode(int function, Var var) const {
    return first_variables_[function] + var;
  }
  Node FieldNode(Shape shape, int field) const;
  // The node of the first part of what a call gives.
  Node ResultNode(int function, const Instruction& call) const;
  Destination DestinationOf(int function, const Instruction& instruction,
                            size_t argument) const;

  const CoreModule& program_;
  // In a part of a program: the node of every field that holds a reference.
  Node any_field_ = kNoNode;
  std::vector<Need> needs_;
  std::vector<std::vector<Edge>> edges_;
  // Each of these is the first of a run of nodes.
  std::vector<Node> first_variables_;
  std::vector<Node> first_results_;
  // Interchangeable shapes have the same nodes.
  absl::flat_hash_map<Shape, Node> first_fields_;
  absl::flat_hash_map<std::pair<int, Layouts>, Node> first_fields_by_form_;
  // For the calls through labels, by their arguments' layouts and then their
  // result's: a node for each argument, and then for each part of the result.
  absl::flat_hash_map<Layouts, Node> first_of_signatures_;
};

}  // namespace dawn
