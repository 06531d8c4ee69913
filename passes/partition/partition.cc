#include "passes/partition/partition.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "passes/partition/whole_facts.h"
#include "xxhash.h"

namespace dawn {
namespace {

using Node = ProgramGraph::Node;

// Other parts copy a function so as to inline it, if with all that it reaches
// outside std it has this share of a part's size. More if it calls a value,
// which a copy may know.
constexpr int kCopiedShare = 100;
constexpr int kCopiedShareForValues = 20;

std::string HashOf(absl::string_view bytes) {
  XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {reinterpret_cast<const char*>(&hash), sizeof hash};
}

bool Has(const Node& node, Op op) {
  return std::ranges::any_of(node.sketch.blocks[0].instructions,
                             [&](const Instruction& it) { return it.Is(op); });
}

class Partitioner {
 public:
  Partitioner(const ProgramGraph& graph, const WholeFacts& facts, int part_size)
      : graph_(graph),
        nodes_(graph.nodes()),
        facts_(facts),
        part_size_(part_size),
        homes_(nodes_.size(), -1),
        is_cut_(graph.modules().size()),
        is_copied_(nodes_.size()),
        function_hashes_(nodes_.size()),
        module_hashes_(graph.modules().size()) {}

  // Gives the number of groups.
  int MakeGroups() {
    // In the order of the modules' names, which keeps a folder together.
    std::map<Symbol, std::vector<int>> modules;
    for (int i = 0; i < nodes_.size(); ++i) {
      if (!nodes_[i].sketch.origin.in_std)
        modules[graph_.modules()[nodes_[i].module].decoder->module()].push_back(
            i);
    }
    for (auto& [name, members] : modules) {
      if (SizeOf(members) <= 2 * part_size_) {
        Place(name, members);
        continue;
      }
      // A large one is cut between its source functions, each with its lambdas.
      is_cut_[nodes_[members[0]].module] = true;
      std::ranges::sort(members, {},
                        [&](int node) { return nodes_[node].index; });
      absl::flat_hash_map<Symbol, size_t> places;
      std::vector<std::vector<int>> functions;
      for (int node : members) {
        auto [place, is_new] = places.try_emplace(
            nodes_[node].sketch.origin.name, functions.size());
        if (is_new) functions.emplace_back();
        functions[place->second].push_back(node);
      }
      for (const std::vector<int>& function : functions)
        Place(nodes_[function[0]].sketch.origin.name, function);
    }
    return static_cast<int>(groups_.size());
  }

  // The runner of tests is in no module, and so is a part of its own.
  absl::StatusOr<std::vector<Part>> Run(const std::vector<int>& roots,
                                        bool runs_tests) {
    int entry =
        runs_tests ? static_cast<int>(groups_.size()) : homes_[roots[0]];
    if (runs_tests) groups_.emplace_back();
    for (int root : roots) Name(entry, root);
    while (!pending_.empty()) {
      auto [group, node] = pending_.back();
      pending_.pop_back();
      for (int named : nodes_[node].named) Name(group, named);
    }
    std::vector<Part> parts;
    for (int i = 0; i < groups_.size(); ++i) {
      if (groups_[i].exported.empty() && i != entry) continue;
      ASSIGN_OR_RETURN(parts.emplace_back(),
                       Describe(i, i == entry ? roots : std::vector<int>()));
    }
    return parts;
  }

 private:
  struct Group {
    // That of its first module or function.
    Symbol name;
    int64_t size = 0;
    absl::flat_hash_set<int> held;
    absl::flat_hash_set<int> exported;
    absl::flat_hash_set<int> imported;
  };

  int64_t SizeOf(const std::vector<int>& members) const {
    int64_t size = 0;
    for (int node : members) size += nodes_[node].size;
    return size;
  }

  // Some cuts depend on a name alone, so an edit moves none beyond the next.
  void Place(Symbol name, const std::vector<int>& members) {
    if (groups_.empty() ||
        groups_.back().size >=
            (StableHash(name.str()) % 8 == 0 ? part_size_ / 2 : part_size_))
      groups_.push_back({name});
    for (int node : members)
      homes_[node] = static_cast<int>(groups_.size()) - 1;
    groups_.back().size += SizeOf(members);
  }

  // Whether every part that names it has its own.
  bool IsCopied(int index) {
    if (!is_copied_[index]) {
      const Node& node = nodes_[index];
      is_copied_[index] = node.sketch.origin.in_std ||
                          node.sketch.type_parameter_count > 0 ||
                          Has(node, Op::kExtern) ||
                          (node.sketch.role != Role::kTest && IsSmall(index));
    }
    return *is_copied_[index];
  }

  bool IsSmall(int index) const {
    int64_t room =
        part_size_ /
        (Has(nodes_[index], Op::kApply) ? kCopiedShareForValues : kCopiedShare);
    std::vector<int> reached = {index};
    for (size_t i = 0; i < reached.size(); ++i) {
      if ((room -= nodes_[reached[i]].size) < 0) return false;
      for (int named : nodes_[reached[i]].named) {
        if (!nodes_[named].sketch.origin.in_std &&
            std::ranges::count(reached, named) == 0)
          reached.push_back(named);
      }
    }
    return true;
  }

  void Hold(int group, int node) {
    if (groups_[group].held.insert(node).second)
      pending_.emplace_back(group, node);
  }

  void Name(int group, int node) {
    int home = homes_[node];
    if (home == group || IsCopied(node)) return Hold(group, node);
    groups_[group].imported.insert(node);
    groups_[home].exported.insert(node);
    Hold(home, node);
  }

  std::vector<int> ByName(const absl::flat_hash_set<int>& set) const {
    std::vector<int> sorted(set.begin(), set.end());
    std::ranges::sort(sorted, std::less(),
                      [&](int node) { return nodes_[node].sketch.name; });
    return sorted;
  }

  absl::StatusOr<Function> Decode(int index) const {
    return graph_.modules()[nodes_[index].module].decoder->Decode(
        nodes_[index].index);
  }

  // A function counts by its module if the part has all of that, which costs
  // less. Otherwise most edits of the module must leave the part as it is.
  absl::StatusOr<std::string> HashOfBody(int group, int index) {
    int module = nodes_[index].module;
    if ((homes_[index] == group && !is_cut_[module]) ||
        nodes_[index].sketch.origin.in_std) {
      if (module_hashes_[module].empty())
        module_hashes_[module] =
            HashOf(graph_.modules()[module].record->payload);
      return module_hashes_[module];
    }
    if (function_hashes_[index].empty()) {
      ASSIGN_OR_RETURN(Function function, Decode(index));
      const Function* only[] = {&function};
      function_hashes_[index] =
          HashOf(EncodeUnit(only, SharedConstants()).payload);
    }
    return function_hashes_[index];
  }

  int NumberFor(Symbol name) {
    uint64_t hash = StableHash(name.str()) % kMostParts;
    while (!numbers_.insert(hash).second) hash = (hash + 1) % kMostParts;
    return static_cast<int>(hash) + 1;
  }

  std::string SignatureOf(int index) const {
    const Function& sketch = nodes_[index].sketch;
    std::string text = absl::StrCat(DigestOf(sketch.result));
    for (Layout parameter : sketch.variables)
      absl::StrAppend(&text, " ", DigestOf(parameter));
    return text;
  }

  absl::StatusOr<Part> Describe(int index, const std::vector<int>& roots) {
    const Group& group = groups_[index];
    Part part{.is_entry = !roots.empty(),
              .parts_guard = facts_.guards,
              .parts_suspend = facts_.suspends,
              .number = NumberFor(group.name)};
    std::string content;
    std::set<int> modules;
    auto add = [&](int node, const std::string& what) {
      absl::StrAppend(&content, HashOf(nodes_[node].sketch.name.str()),
                      HashOf(what));
      modules.insert(graph_.modules()[nodes_[node].module].number);
    };
    for (int node : ByName(group.held)) {
      ASSIGN_OR_RETURN(std::string hash, HashOfBody(index, node));
      add(node, hash);
    }
    for (int node : ByName(group.imported)) {
      part.imports.push_back(nodes_[node].sketch.name);
      add(node, SignatureOf(node));
    }
    for (int node : ByName(group.exported))
      part.exports.push_back(nodes_[node].sketch.name);
    // The runner names the tests, in their order.
    for (int root : roots) {
      ASSIGN_OR_RETURN(Function function, Decode(root));
      add(root, HashOf(function.location.path) + function.title);
    }
    part.key = HashOf(EncodePart(part) + content);
    modules.erase(-1);
    part.modules.assign(modules.begin(), modules.end());
    return part;
  }

  const ProgramGraph& graph_;
  const std::deque<Node>& nodes_;
  const WholeFacts& facts_;
  int64_t part_size_;
  std::vector<Group> groups_;
  absl::flat_hash_set<uint64_t> numbers_;
  // For each node: its group. Negative for std's.
  std::vector<int> homes_;
  // For each module: whether its functions are in several groups.
  std::vector<bool> is_cut_;
  // A group, and a node that it holds and whose names are still to be followed.
  std::vector<std::pair<int, int>> pending_;
  // These are filled as they are asked for.
  std::vector<std::optional<bool>> is_copied_;
  std::vector<std::string> function_hashes_;
  std::vector<std::string> module_hashes_;
};

}  // namespace

absl::StatusOr<std::vector<Part>> Partition(ProgramGraph& graph,
                                            bool runs_tests, int part_size) {
  std::vector<Symbol> names = {graph.main()};
  if (runs_tests) {
    names = graph.tests();
    names.insert(names.end(),
                 {NameOf(Std::kRunTest), NameOf(Std::kFinishTests)});
  } else if (graph.main().empty()) {
    return std::vector<Part>();
  }
  std::vector<int> roots;
  for (Symbol name : names) {
    ASSIGN_OR_RETURN(roots.emplace_back(), graph.Reach(name));
  }
  WholeFacts facts(graph);
  Partitioner partitioner(graph, facts, part_size);
  int count = partitioner.MakeGroups();
  if (facts.must_be_whole || count < 2 || count >= kMostParts ||
      (!runs_tests && graph.nodes()[roots[0]].sketch.origin.in_std))
    return std::vector<Part>();
  return partitioner.Run(roots, runs_tests);
}

}  // namespace dawn
