#include "passes/emit-jvm/demands.h"

#include <algorithm>
#include <numeric>

#include "passes/lib/core/call_graph.h"

namespace dawn {
namespace {

Layouts SignatureOfCall(const Function& caller, const Instruction& call) {
  Layouts layouts;
  for (size_t i = 1; i < call.arguments.size(); ++i)
    layouts.push_back(caller.variables[call.arguments[i]]);
  layouts.push_back(caller.variables[call.result]);
  return layouts;
}

Layouts SignatureOfValue(const Function& function) {
  Layouts layouts;
  for (Var parameter : function.parameters())
    layouts.push_back(function.variables[parameter]);
  layouts.push_back(function.result);
  return layouts;
}

Need NeedOfPrimitive(const Instruction& call, size_t argument) {
  PrimitiveParameter parameter = ParameterAt(call.primitive, argument);
  if (parameter.passing == Passing::kBorrowed || call.lends_result())
    return Need::kNone;
  if (parameter.type == PrimitiveType::kArray) return Need::kUpdated;
  return parameter.type == PrimitiveType::kAny ? Need::kKept : Need::kCounted;
}

}  // namespace

bool PassesOn(const Instruction& call) {
  return call.Is(Primitive::kArrayStore) ||
         call.Is(Primitive::kStringToBytes) ||
         call.Is(Primitive::kBytesToString);
}

Demands::Demands(const CoreModule& program) : program_(program) {
  int count = static_cast<int>(program.functions().size());
  for (int function = 0; function < count; ++function) AddNodes(function);
  CallGraph graph(program);
  if (program.FindMain()->attributes.is_part) AssumeOtherParts(graph.is_value);
  for (int function = 0; function < count; ++function) AddEdges(function);
  // A call through a label may be of any function value that fits it.
  for (int index = 0; index < count; ++index) {
    if (!graph.is_value[index]) continue;
    const Function& function = program.functions()[index];
    auto calls = first_of_signatures_.find(SignatureOfValue(function));
    if (calls == first_of_signatures_.end()) continue;
    Node node = calls->second;
    for (Var parameter : function.parameters())
      Connect(VariableNode(index, parameter), node++, Need::kKept);
    for (int part = 0; part < PartsOf(function.result).size(); ++part)
      Connect(node++, first_results_[index] + part, Need::kCounted);
  }
  Spread();
}

// Parts cannot see each other's demands, so all take the most for granted of
// whatever crosses between them: in a field, or by a call through a label.
void Demands::AssumeOtherParts(const std::vector<bool>& is_value) {
  any_field_ = NewNodes(1);
  needs_[any_field_] = Need::kUpdated;
  for (const auto& [signature, first] : first_of_signatures_)
    std::fill_n(needs_.begin() + first + 1, signature.size() - 2,
                Need::kUpdated);
  for (size_t i = 0; i < is_value.size(); ++i) {
    if (is_value[i])
      std::fill_n(needs_.begin() + first_results_[i],
                  PartsOf(program_.functions()[i].result).size(),
                  Need::kUpdated);
  }
}

Demands::Node Demands::NewNodes(size_t count) {
  auto first = static_cast<Node>(needs_.size());
  needs_.resize(needs_.size() + count);
  return first;
}

void Demands::AddNodes(int function) {
  const Function& body = program_.functions()[function];
  first_variables_.push_back(NewNodes(body.variables.size()));
  first_results_.push_back(NewNodes(PartsOf(body.result).size()));
  for (const Block& block : body.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (instruction.Is(Op::kCallCode)) {
        Layouts signature = SignatureOfCall(body, instruction);
        auto [entry, is_new] = first_of_signatures_.try_emplace(signature);
        if (is_new)
          entry->second =
              NewNodes(signature.size() - 1 + PartsOf(signature.back()).size());
      }
      // Nothing is taken out of a closure, which may be called again.
      Shape shape = instruction.shape;
      if (!instruction.Is(Op::kField) || shape->is_closure()) continue;
      auto [entry, is_new] =
          first_fields_by_form_.try_emplace({shape->tag, shape->fields});
      if (is_new) entry->second = NewNodes(shape->fields.size());
      first_fields_.try_emplace(shape, entry->second);
    }
  }
}

Demands::Node Demands::FieldNode(Shape shape, int field) const {
  if (any_field_ != kNoNode)
    return shape->is_closure() || shape->fields[field] != Layout::kRef
               ? kNoNode
               : any_field_;
  if (auto known = first_fields_.find(shape); known != first_fields_.end())
    return known->second + field;
  auto alike = first_fields_by_form_.find(std::pair(shape->tag, shape->fields));
  return alike == first_fields_by_form_.end() ? kNoNode : alike->second + field;
}

Demands::Node Demands::ResultNode(int function, const Instruction& call) const {
  if (!call.Is(Op::kCallCode))
    return first_results_[program_.IndexOf(call.function)];
  return first_of_signatures_.at(
             SignatureOfCall(program_.functions()[function], call)) +
         static_cast<int>(call.arguments.size()) - 1;
}

Demands::Destination Demands::DestinationOf(int function,
                                            const Instruction& instruction,
                                            size_t argument) const {
  const Function& body = program_.functions()[function];
  int at = static_cast<int>(argument);
  switch (instruction.op) {
    case Op::kField:
    case Op::kTag:
    case Op::kElement:
      return {};
    case Op::kJump:
      return {
          .node = VariableNode(
              function, body.blocks[instruction.targets[0]].parameters[at])};
    case Op::kCall:
    case Op::kTry: {
      int callee = program_.IndexOf(instruction.function);
      return {.node = VariableNode(
                  callee, program_.functions()[callee].parameters()[at])};
    }
    case Op::kCallCode:
      return {.node =
                  first_of_signatures_.at(SignatureOfCall(body, instruction)) +
                  at - 1};
    case Op::kReturn:
      return {Need::kKept, first_results_[function] + at};
    case Op::kConstruct:
      return {Need::kKept, FieldNode(instruction.shape, at)};
    case Op::kArray:
      return {Need::kCounted};
    case Op::kPrimitive:
      if (at == 0 && PassesOn(instruction))
        return {.node = VariableNode(function, instruction.result)};
      return {NeedOfPrimitive(instruction, argument)};
    default:
      return {Need::kKept};
  }
}

void Demands::Connect(Node source, Node target, Need threshold) {
  if (source == kNoNode || target == kNoNode) return;
  edges_.resize(needs_.size());
  edges_[source].push_back({target, threshold});
}

void Demands::AddEdges(int function) {
  const Function& body = program_.functions()[function];
  // For each variable that a call defines: the node of that result.
  std::vector<Node> sources(body.variables.size(), kNoNode);
  for (const Block& block : body.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (instruction.Is(Op::kCall) || instruction.Is(Op::kCallCode))
        sources[instruction.result] = ResultNode(function, instruction);
      if (instruction.Is(Op::kTry))
        sources[body.blocks[instruction.targets[0]].parameters[0]] =
            ResultNode(function, instruction);
    }
  }
  for (Var var{}; var < sources.size(); ++var) {
    if (body.variables[var] == Layout::kRef)
      Connect(VariableNode(function, var), sources[var], Need::kCounted);
  }
  for (const Block& block : body.blocks) {
    for (const Instruction& instruction : block.instructions) {
      AddDefinition(function, instruction, sources);
      // A failure is too rare to decide how a parameter is passed.
      if (instruction.Is(Op::kRaise)) continue;
      for (size_t i = 0; i < instruction.arguments.size(); ++i) {
        if (body.variables[instruction.arguments[i]] != Layout::kRef) continue;
        Node node = VariableNode(function, instruction.arguments[i]);
        Destination destination = DestinationOf(function, instruction, i);
        needs_[node] = std::max(needs_[node], destination.least);
        Connect(destination.node, node, Need::kKept);
      }
    }
  }
}

void Demands::AddDefinition(int function, const Instruction& instruction,
                            const std::vector<Node>& sources) {
  if (instruction.result == kNoVar ||
      program_.functions()[function].variables[instruction.result] !=
          Layout::kRef)
    return;
  Node result = VariableNode(function, instruction.result);
  if (instruction.Is(Op::kPart))
    Connect(result, sources[instruction.arguments[0]] + instruction.field(),
            Need::kCounted);
  if (instruction.Is(Op::kField) && !instruction.shape->is_closure()) {
    Connect(result, FieldNode(instruction.shape, instruction.field()),
            Need::kUpdated);
    Connect(result, VariableNode(function, instruction.arguments[0]),
            Need::kUpdated);
  }
}

// A node's need can grow only three times.
void Demands::Spread() {
  edges_.resize(needs_.size());
  std::vector<Node> pending(needs_.size());
  std::iota(pending.begin(), pending.end(), 0);
  while (!pending.empty()) {
    Node node = pending.back();
    pending.pop_back();
    for (auto [target, threshold] : edges_[node]) {
      if (needs_[node] < threshold || needs_[node] <= needs_[target]) continue;
      needs_[target] = needs_[node];
      pending.push_back(target);
    }
  }
  edges_ = {};
}

Need Demands::OfArgument(int function, const Instruction& instruction,
                         size_t argument) const {
  auto [least, node] = DestinationOf(function, instruction, argument);
  return node == kNoNode ? least : std::max(least, needs_[node]);
}

bool Demands::IsCounted(Shape shape, int field) const {
  Node node = FieldNode(shape, field);
  return node != kNoNode && needs_[node] != Need::kNone;
}

bool Demands::IsHolder(Shape shape) const {
  if (any_field_ != kNoNode)
    return !shape->is_closure() &&
           std::ranges::count(shape->fields, Layout::kRef) > 0;
  Node first = FieldNode(shape, 0);
  return first != kNoNode &&
         std::ranges::any_of(needs_.begin() + first,
                             needs_.begin() + first + std::ssize(shape->fields),
                             [](Need need) { return need != Need::kNone; });
}

}  // namespace dawn
