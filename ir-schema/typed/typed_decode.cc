#include <utility>

#include "google/protobuf/arena.h"
#include "ir-schema/syntax/tree_codec.h"
#include "ir-schema/typed.pb.h"
#include "ir-schema/typed/typed.h"

namespace dawn {
namespace {

// The columns of one `TypedFunction`.
struct Columns {
  // False for a field that is none of them.
  bool Take(const WireField& field) {
    using Message = proto::TypedFunction;
    auto add = [&](ColumnReader& column) {
      column.Add(field);
      return true;
    };
    switch (field.number) {
      case Message::kTreeFieldNumber:
        if (field.Is(Message::kTreeFieldNumber)) tree.Add(field.content);
        return true;
      case Message::kTypesFieldNumber:
        return add(types);
      case Message::kLinesFieldNumber:
        return add(lines);
      case Message::kTypeArgumentCountsFieldNumber:
        return add(type_argument_counts);
      case Message::kTypeArgumentsFieldNumber:
        return add(type_arguments);
      case Message::kRowCountsFieldNumber:
        return add(row_counts);
      case Message::kRowsFieldNumber:
        return add(rows);
      case Message::kSpanBeginsFieldNumber:
        return add(span_begins);
      case Message::kSpanLengthsFieldNumber:
        return add(span_lengths);
      default:
        return false;
    }
  }

  bool has_failed() const {
    return types.has_failed() || lines.has_failed() ||
           type_argument_counts.has_failed() || type_arguments.has_failed() ||
           row_counts.has_failed() || rows.has_failed() ||
           span_begins.has_failed() || span_lengths.has_failed();
  }

  TreeReader tree;
  ColumnReader types, lines, type_argument_counts, type_arguments, row_counts,
      rows, span_begins, span_lengths;
};

class Decoder {
 public:
  explicit Decoder(const proto::TypeTable& table) {
    for (const proto::Row& in : table.rows())
      rows_.push_back({in.io(), Atoms<Symbol>(DecodeSymbols(in.labels())),
                       Atoms<int>(std::vector<int>(in.parameters().begin(),
                                                   in.parameters().end()))});
    types_.reserve(table.types_size());
    for (const proto::Type& in : table.types()) {
      Types arguments;
      for (uint32_t argument : in.arguments())
        arguments.push_back(TypeAt(argument));
      TypeData data{bounds_.AsEnum<TypeKind>(in.kind()), Symbol(in.name()),
                    static_cast<int>(in.index()), arguments, RowAt(in.row())};
      if (data.Is(TypeKind::kFunction) || data.Is(TypeKind::kArray))
        bounds_.Require(!data.arguments.empty());
      if (data.Is(TypeKind::kJava)) bounds_.Require(in.name().size() > 1);
      types_.push_back(Intern(data));
    }
  }

  absl::Status status() const { return bounds_.status(); }

  Signature Decode(const proto::Signature& in) {
    return {Symbol(in.name()),
            VisibilityOf(in),
            bounds_.AsEnum<FunctionKind>(in.kind()),
            Decode(in.generics()),
            Decode(in.parameters()),
            TypeAt(in.result()),
            RowAt(in.row()),
            Symbol(in.owner()),
            static_cast<int>(in.index()),
            in.has_default_body(),
            in.doc()};
  }

  TypeDeclaration Decode(const proto::TypeDeclaration& in) {
    TypeDeclaration type{Symbol(in.name()),
                         VisibilityOf(in),
                         bounds_.AsEnum<TypeForm>(in.form()),
                         Decode(in.generics()),
                         {},
                         TypeAt(in.target())};
    for (const proto::Constructor& constructor : in.constructors())
      type.constructors.push_back(
          {Symbol(constructor.name()), Decode(constructor.fields())});
    return type;
  }

  Trait Decode(const proto::Trait& in) {
    Trait trait{Symbol(in.name()),
                VisibilityOf(in),
                DecodeSymbols(in.associated_types()),
                {},
                DecodeSymbols(in.methods())};
    for (const proto::AssociatedEffect& effect : in.associated_effects()) {
      trait.associated_effects.push_back({Symbol(effect.name())});
      if (effect.has_default_row())
        trait.associated_effects.back().default_row =
            RowAt(effect.default_row());
    }
    return trait;
  }

  Impl Decode(const proto::Impl& in) {
    Impl impl{Symbol(in.name()), Symbol(in.trait()), Decode(in.generics()),
              TypeAt(in.subject())};
    for (uint32_t type : in.associated_types())
      impl.associated_types.push_back(TypeAt(type));
    for (uint32_t row : in.associated_effects())
      impl.associated_effects.push_back(RowAt(row));
    for (int origin : in.methods())
      impl.methods.push_back(bounds_.AsEnum<MethodOrigin>(origin));
    return impl;
  }

  Effect Decode(const proto::Effect& in) {
    return {Symbol(in.name()), VisibilityOf(in), DecodeSymbols(in.operations()),
            in.is_control()};
  }

  TypedFunction Decode(const proto::TypedFunction& in, Columns& columns,
                       const std::vector<Symbol>& strings,
                       TypedModule& module) {
    TypedFunction function{Symbol(in.name()),
                           bounds_.AsEnum<Role>(in.role()),
                           in.title(),
                           DecodeLocation(in.location()),
                           Decode(in.generics()),
                           static_cast<int>(in.local_count())};
    bounds_.Require(function.local_count >= 0);
    function.purpose = bounds_.AsEnum<Purpose>(in.purpose());
    function.owner = Symbol(in.owner());
    function.source_name = Symbol(in.source_name());
    function.lambda = DecodeBody(columns, strings, module);
    return function;
  }

 private:
  TypedNode* DecodeBody(Columns& in, const std::vector<Symbol>& strings,
                        TypedModule& module) {
    // Each node's generic arguments are a part of these.
    size_t type_count = in.type_arguments.Count();
    absl::Span<Type> types(module.arena.Allocate<Type>(type_count), type_count);
    for (Type& type : types) type = TypeAt(in.type_arguments.Next());
    size_t row_count = in.rows.Count();
    absl::Span<Row> rows(module.arena.Allocate<Row>(row_count), row_count);
    for (Row& row : rows) std::construct_at(&row, RowAt(in.rows.Next()));

    bool has_spans = !in.span_begins.empty();
    size_t text_size = module.text.size();
    auto* root = in.tree.Read<TypedNode>(
        strings, module.arena, bounds_, [&](TypedNode& node) {
          node.type = TypeAt(in.types.Next());
          node.line = in.lines.Next();
          if (uint32_t count = in.type_argument_counts.Next())
            node.arguments.types = TakeFirst(count, types);
          if (uint32_t count = in.row_counts.Next())
            node.arguments.rows = TakeFirst(count, rows);
          if (!has_spans) return;
          uint64_t begin = in.span_begins.Next();
          uint64_t end = begin + in.span_lengths.Next();
          if (end > text_size) bounds_.Require(false);
          node.span = {static_cast<int>(begin), static_cast<int>(end)};
        });
    bounds_.Require(!in.has_failed());
    return root;
  }

  template <typename T>
  absl::Span<T> TakeFirst(size_t count, absl::Span<T>& rest) {
    if (!bounds_.Require(count <= rest.size())) return {};
    return std::exchange(rest, rest.subspan(count)).first(count);
  }

  Type TypeAt(uint32_t index) {
    if (index < types_.size()) return types_[index];
    bounds_.Require(false);
    return ErrorType();
  }
  Row RowAt(uint32_t index) { return bounds_.At(rows_, index); }

  template <typename Message>
  Visibility VisibilityOf(const Message& in) {
    return bounds_.AsEnum<Visibility>(in.visibility());
  }

  Generics Decode(const proto::Generics& in) {
    auto decode = [&](const proto::Generic& generic) {
      bounds_.Require(generic.trait().empty() ||
                      generic.subject() < in.types_size());
      return Generic{Symbol(generic.name()), DecodeSymbols(generic.bounds()),
                     Symbol(generic.trait()),
                     static_cast<int>(generic.subject()),
                     static_cast<int>(generic.member())};
    };
    Generics generics;
    for (const proto::Generic& generic : in.types())
      generics.types.push_back(decode(generic));
    for (const proto::Generic& generic : in.effects())
      generics.effects.push_back(decode(generic));
    return generics;
  }

  std::vector<Parameter> Decode(
      const google::protobuf::RepeatedPtrField<proto::Parameter>& list) {
    std::vector<Parameter> parameters;
    parameters.reserve(list.size());
    for (const proto::Parameter& in : list)
      parameters.push_back({Symbol(in.name()), TypeAt(in.type()),
                            bounds_.AsEnum<DefaultKind>(in.default_kind())});
    return parameters;
  }

  Bounds bounds_;
  std::vector<Row> rows_;
  std::vector<Type> types_;
};

}  // namespace

absl::StatusOr<Interface> DecodeInterface(const Record& record) {
  google::protobuf::Arena arena;
  auto& in = *google::protobuf::Arena::CreateMessage<proto::Interface>(&arena);
  RETURN_IF_ERROR(ParseMessage(record.payload, in));
  std::optional<Edition> edition = EditionNamed(in.edition());
  if (!edition) return Damaged("a module has no known edition");
  Interface interface { Symbol(in.module()), Symbol(in.package()), *edition };
  Decoder decoder(in.table());
  for (const auto& function : in.functions())
    interface.functions.push_back(decoder.Decode(function));
  for (const auto& type : in.types())
    interface.types.push_back(decoder.Decode(type));
  for (const auto& trait : in.traits())
    interface.traits.push_back(decoder.Decode(trait));
  for (const auto& impl : in.impls())
    interface.impls.push_back(decoder.Decode(impl));
  for (const auto& effect : in.effects())
    interface.effects.push_back(decoder.Decode(effect));
  interface.reexports = DecodeSymbols(in.reexports());
  RETURN_IF_ERROR(decoder.status());
  return interface;
}

absl::StatusOr<TypedModule> DecodeTyped(const Record& record, Stage stage) {
  using Message = proto::TypedModule;
  google::protobuf::Arena arena;
  auto& in = *google::protobuf::Arena::CreateMessage<Message>(&arena);
  std::vector<Symbol> strings;
  std::vector<absl::string_view> functions;
  RETURN_IF_ERROR(
      ParseOtherFields(record.payload, in, [&](const WireField& field) {
        if (field.Is(Message::kStringsFieldNumber)) {
          strings.emplace_back(field.content);
        } else if (field.Is(Message::kFunctionsFieldNumber)) {
          functions.push_back(field.content);
        } else {
          return false;
        }
        return true;
      }));
  TypedModule module;
  module.module = Symbol(in.module());
  module.path = in.path();
  module.position_path = in.position_path();
  module.text = std::move(*in.mutable_text());
  Decoder decoder(in.table());
  proto::TypedFunction& function = *in.add_functions();
  for (absl::string_view bytes : functions) {
    Columns columns;
    RETURN_IF_ERROR(ParseOtherFields(
        bytes, function,
        [&](const WireField& field) { return columns.Take(field); }));
    if (!columns.span_begins.empty() &&
        columns.span_begins.Count() != columns.tree.CountNodes())
      return Damaged(absl::StrCat("`span_begins` and `span_lengths` of ",
                                  function.name(),
                                  " do not have an entry for each node: a pass "
                                  "must keep them in step, or clear both"));
    module.functions.push_back(
        decoder.Decode(function, columns, strings, module));
  }
  RETURN_IF_ERROR(decoder.status());
  RETURN_IF_ERROR(Verify(module, stage));
  return module;
}

}  // namespace dawn
