#include "passes/partition/program_graph.h"

#include <algorithm>

#include "ir-schema/core/references.h"

namespace dawn {

absl::Status ProgramGraph::Add(const Record& record, bool is_dependency) {
  if (record.kind != RecordKind::kCore) return absl::OkStatus();
  ASSIGN_OR_RETURN(std::unique_ptr<CoreDecoder> decoder,
                   CoreDecoder::Open(record));
  int index = 0;
  for (auto [name, role] : decoder->List()) {
    entries_.insert_or_assign(
        name, Entry{static_cast<int>(modules_.size()), index++});
    if (role == Role::kMain && !is_dependency) main_ = name;
    if (role == Role::kTest && !is_dependency) tests_.push_back(name);
  }
  modules_.push_back(
      {&record, std::move(decoder), is_dependency ? -1 : input_count_++});
  return absl::OkStatus();
}

int ProgramGraph::NodeOf(Symbol name) const {
  auto found = entries_.find(name);
  return found == entries_.end() ? -1 : found->second.node;
}

absl::StatusOr<int> ProgramGraph::AddNode(Symbol name) {
  auto found = entries_.find(name);
  if (found == entries_.end())
    return Failure("no module defines `", name.str(),
                   "`: is a `--dep` missing?");
  auto& [module, index, node] = found->second;
  if (node >= 0) return node;
  CoreDecoder& decoder = *modules_[module].decoder;
  ASSIGN_OR_RETURN(Function sketch, decoder.Sketch(index));
  nodes_.push_back(
      {module, index, decoder.InstructionCount(index), std::move(sketch)});
  return node = static_cast<int>(nodes_.size()) - 1;
}

absl::StatusOr<int> ProgramGraph::Reach(Symbol root) {
  size_t next = nodes_.size();
  ASSIGN_OR_RETURN(int first, AddNode(root));
  for (; next < nodes_.size(); ++next) {
    Node& node = nodes_[next];
    std::vector<Symbol> names;
    ForEachReference(node.sketch,
                     [&](Symbol name, bool) { names.push_back(name); });
    if (!has_c_ && !node.sketch.fallback.empty())
      names.push_back(node.sketch.fallback);
    for (Symbol name : names) {
      ASSIGN_OR_RETURN(node.named.emplace_back(), AddNode(name));
    }
    std::ranges::sort(node.named);
    node.named.erase(std::unique(node.named.begin(), node.named.end()),
                     node.named.end());
  }
  return first;
}

}  // namespace dawn
