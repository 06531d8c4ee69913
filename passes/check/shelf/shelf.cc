#include "passes/check/shelf/shelf.h"

#include <algorithm>
#include <utility>

#include "ir-schema/stream/columns.h"
#include "ir-schema/typed/views.h"

namespace dawn {
namespace {

Interface Without(const Interface& whole, const LeftOut& left_out) {
  Interface part{.module = whole.module,
                 .package = whole.package,
                 .edition = whole.edition,
                 .types = whole.types,
                 .traits = whole.traits,
                 .effects = whole.effects,
                 .reexports = whole.reexports};
  for (const Signature& function : whole.functions) {
    if (!left_out.functions.contains(function.name))
      part.functions.push_back(function);
  }
  for (const Impl& impl : whole.impls) {
    if (!left_out.impls_of.contains(impl.subject->name))
      part.impls.push_back(impl);
  }
  return part;
}

}  // namespace

// Writes a tree as one run of numbers, each node before its children. They stay
// in this process, so it can do with a third of the work of the IR's encoder.
class Shelf::Packer {
 public:
  explicit Packer(Entry& entry) : entry_(entry) {}

  void Add(const TypedNode& root) {
    has_constant_literal_ = false;
    Pack(root, TypedNode());
    numbers_.Flush(1, entry_.packed.emplace_back());
    entry_.has_constant_literal.push_back(has_constant_literal_);
  }

 private:
  void Pack(const TypedNode& node, const TypedNode& parent) {
    constexpr size_t kNumbersOfANode = 10;
    const auto& [types, rows] = node.arguments;
    has_constant_literal_ |= IsConstantLiteral(node);
    numbers_.Reserve(kNumbersOfANode + types.size() + rows.size());
    numbers_.Add(static_cast<uint8_t>(node.kind));
    numbers_.AddSigned(node.line - parent.line);
    numbers_.Add(NumberOf(node.type, types_, entry_.types));
    numbers_.Add(node.text.empty() ? 0
                                   : NumberOf(node.text, texts_, entry_.texts));
    numbers_.AddSigned(node.value);
    numbers_.AddSigned(node.span.begin - parent.span.begin);
    numbers_.AddSigned(node.span.end - node.span.begin);
    numbers_.Add(types.size());
    for (Type type : types) numbers_.Add(NumberOf(type, types_, entry_.types));
    numbers_.Add(rows.size());
    for (const Row& row : rows) {
      if (entry_.rows.empty() || entry_.rows.back() != row)
        entry_.rows.push_back(row);
      numbers_.Add(entry_.rows.size() - 1);
    }
    numbers_.Add(node.children.size());
    for (const TypedNode* child : node.children) Pack(*child, node);
  }

  template <typename T>
  [[gnu::always_inline]] static uint32_t NumberOf(T key,
                                                  RecentIndexes<T>& recent,
                                                  std::vector<T>& table) {
    return recent.Get(key, [&] {
      table.push_back(key);
      return table.size() - 1;
    });
  }

  Entry& entry_;
  ColumnWriter numbers_;
  RecentIndexes<Type> types_;
  RecentIndexes<Symbol> texts_;
  bool has_constant_literal_ = false;
};

class Shelf::Unpacker {
 public:
  Unpacker(Entry& entry, size_t function) : entry_(entry) {
    WireField field;
    FirstField(entry.packed[function], field);
    numbers_.Add(field);
  }

  TypedNode* Unpack(const TypedNode& parent = {}) {
    TypedNode& node = *entry_.module.arena.New(TypedNode());
    node.kind = static_cast<TypedKind>(numbers_.Next());
    node.line = parent.line + numbers_.NextSigned();
    node.type = entry_.types[numbers_.Next()];
    node.text = entry_.texts[numbers_.Next()];
    node.value = numbers_.NextSigned();
    node.span.begin = parent.span.begin + numbers_.NextSigned();
    node.span.end = node.span.begin + numbers_.NextSigned();
    node.arguments.types =
        List<Type>([&] { return entry_.types[numbers_.Next()]; });
    node.arguments.rows =
        List<Row>([&] { return entry_.rows[numbers_.Next()]; });
    node.children = List<TypedNode*>([&] { return Unpack(node); });
    return &node;
  }

 private:
  template <typename T>
  absl::Span<T> List(const auto& next) {
    size_t count = numbers_.Next();
    absl::Span<T> list(entry_.module.arena.Allocate<T>(count), count);
    for (T& item : list) std::construct_at(&item, next());
    return list;
  }

  Entry& entry_;
  ColumnReader numbers_;
};

void Shelf::Add(const Interface& interface, TypedModule module) {
  Entry& entry = entries_.emplace_back(Entry{&interface, std::move(module)});
  Packer packer(entry);
  for (TypedFunction& function : entry.module.functions)
    packer.Add(*std::exchange(function.lambda, nullptr));
  entry.module.arena = Arena();
}

void Shelf::TakeNeeded(const std::vector<std::string>& kept,
                       std::vector<Interface>& interfaces,
                       std::vector<TypedModule>& modules) {
  Needs needs(declarations_);
  for (const std::string& name : kept) needs.AddFunction(Symbol(name));
  // A name does not tell which impl it is a method of.
  if (!kept.empty()) needs.AddAllImpls();
  // A module can name only those before it, so from the last one back, each
  // knows all that the others need of it.
  for (; !entries_.empty(); entries_.pop_back()) {
    Entry& entry = entries_.back();
    LeftOut left_out = needs.Cut(
        *entry.interface, entry.module,
        {[&](size_t function) { return Unpacker(entry, function).Unpack(); },
         entry.has_constant_literal});
    interfaces.push_back(Without(*entry.interface, left_out));
    modules.push_back(std::move(entry.module));
  }
  std::ranges::reverse(interfaces);
  std::ranges::reverse(modules);
}

}  // namespace dawn
