// What the codecs of Syntax and Typed share: a `Tree` of common.proto, and the
// strings that it refers to.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "ir-schema/stream/codec_support.h"
#include "ir-schema/stream/columns.h"
#include "ir-schema/syntax/arena.h"

namespace dawn {

template <typename Node>
class TreeWriter {
 public:
  // Lists the nodes of a tree in the order of their columns.
  const std::vector<const Node*>& Flatten(const Node& root) {
    nodes_.clear();
    Collect(root);
    return nodes_;
  }

  // Appends the tree that was flattened last.
  void AppendTree(int field, std::string& out) {
    for (ColumnWriter* column : {&kinds_, &child_counts_, &texts_, &values_})
      column->Reserve(nodes_.size());
    for (const Node* node : nodes_) {
      kinds_.Add(static_cast<uint8_t>(node->kind));
      child_counts_.Add(node->children.size());
      Symbol text = node->text;
      texts_.Add(
          text.empty() ? 0 : recent_.Get(text, [&] { return IndexOf(text); }));
      values_.AddSigned(node->value);
    }
    tree_.clear();
    kinds_.Flush(proto::Tree::kKindsFieldNumber, tree_);
    child_counts_.Flush(proto::Tree::kChildCountsFieldNumber, tree_);
    texts_.Flush(proto::Tree::kTextsFieldNumber, tree_);
    values_.Flush(proto::Tree::kValuesFieldNumber, tree_);
    AppendField(field, tree_, out);
  }

  // Appends the texts of all the trees, in order of first use.
  void AppendStrings(int field, std::string& out) const {
    for (Symbol text : strings_) AppendField(field, text.str(), out);
  }

 private:
  void Collect(const Node& node) {
    for (const Node* child : node.children) {
      if (child->children.empty()) {
        nodes_.push_back(child);
      } else {
        Collect(*child);
      }
    }
    nodes_.push_back(&node);
  }

  [[gnu::noinline]] uint32_t IndexOf(Symbol text) {
    auto [entry, is_new] = indexes_.try_emplace(text, strings_.size());
    if (is_new) strings_.push_back(text);
    return entry->second;
  }

  std::vector<const Node*> nodes_;
  ColumnWriter kinds_, child_counts_, texts_, values_;
  std::string tree_;
  std::vector<Symbol> strings_ = {Symbol()};
  absl::flat_hash_map<Symbol, uint32_t> indexes_;
  RecentIndexes<Symbol> recent_;
};

class TreeReader {
 public:
  void Add(absl::string_view tree) {
    is_malformed_ |= !ForEachField(tree, [&](const WireField& field) {
      if (field.number == proto::Tree::kKindsFieldNumber) kinds_.Add(field);
      if (field.number == proto::Tree::kChildCountsFieldNumber)
        child_counts_.Add(field);
      if (field.number == proto::Tree::kTextsFieldNumber) texts_.Add(field);
      if (field.number == proto::Tree::kValuesFieldNumber) values_.Add(field);
    });
  }

  size_t CountNodes() const { return kinds_.Count(); }

  // Builds the tree as one array of nodes and one of children. It calls
  // `read_columns` on each node. Gives null when `bounds` fails.
  template <typename Node, typename ReadColumns>
  Node* Read(const std::vector<Symbol>& strings, Arena& arena, Bounds& bounds,
             const ReadColumns& read_columns) {
    using Kind = decltype(Node::kind);
    static const auto kIsKind = [] {
      std::array<bool, 256> table{};
      for (const EnumEntry& entry : EntriesOf<Kind>())
        table[entry.number] = true;
      return table;
    }();
    size_t count = CountNodes();
    Node* nodes = arena.Allocate<Node>(count);
    // One array holds the lists of children, which grow from its start, and
    // the nodes that have no parent yet, as a stack from its end.
    Node** next_child = arena.Allocate<Node*>(count);
    Node** const bottom = next_child + count;
    Node** top = bottom;
    for (Node* at = nodes; at != nodes + count; ++at) {
      uint32_t kind = kinds_.Next();
      uint32_t text = texts_.Next();
      size_t child_count = child_counts_.Next();
      if (kind >= kIsKind.size() || !kIsKind[kind] || text >= strings.size() ||
          child_count > bottom - top) {
        bounds.Require(false);
        return nullptr;
      }
      Node& node = *new (at) Node{.kind = static_cast<Kind>(kind),
                                  .text = strings[text],
                                  .value = values_.NextSigned(),
                                  .children = {next_child, child_count}};
      // The two places may overlap, so the children are turned before they
      // move.
      if (child_count > 0) {
        std::reverse(top, top + child_count);
        for (; child_count > 0; --child_count) *next_child++ = *top++;
      }
      *--top = &node;
      read_columns(node);
    }
    bounds.Require(bottom - top == 1 && !is_malformed_ &&
                   !kinds_.has_failed() && !child_counts_.has_failed() &&
                   !texts_.has_failed() && !values_.has_failed());
    return bounds.ok() ? *top : nullptr;
  }

 private:
  ColumnReader kinds_, child_counts_, texts_, values_;
  bool is_malformed_ = false;
};

// Parses the fields of `bytes` that `take` turns down into `message`.
inline absl::Status ParseOtherFields(
    absl::string_view bytes, google::protobuf::MessageLite& message,
    absl::FunctionRef<bool(const WireField&)> take) {
  std::string others;
  others.reserve(std::min<size_t>(bytes.size(), 256));
  bool is_sound = ForEachField(bytes, [&](const WireField& field) {
    if (!take(field)) others.append(field.whole.data(), field.whole.size());
  });
  if (is_sound) return ParseMessage(others, message);
  return Damaged(absl::StrCat("a record is no ", message.GetTypeName()));
}

}  // namespace dawn
