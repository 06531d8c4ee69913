#include <utility>

#include "ir-schema/stream/codec_support.h"
#include "ir-schema/typed.pb.h"
#include "ir-schema/typed/typed.h"

namespace dawn {
namespace {

class Decoder {
 public:
  explicit Decoder(const proto::TypeTable& table) {
    for (const proto::Row& in : table.rows())
      rows_.push_back({in.io(),
                       DecodeSymbols(in.labels()),
                       {in.parameters().begin(), in.parameters().end()}});
    for (const proto::Type& in : table.types()) {
      TypeData data{bounds_.AsEnum<TypeKind>(in.kind()),
                    Symbol(in.name()),
                    static_cast<int>(in.index()),
                    {},
                    RowAt(in.row())};
      for (uint32_t argument : in.arguments())
        data.arguments.push_back(TypeAt(argument));
      if (data.Is(TypeKind::kFunction) || data.Is(TypeKind::kArray))
        bounds_.Require(!data.arguments.empty());
      if (data.Is(TypeKind::kJava)) bounds_.Require(in.name().size() > 1);
      types_.push_back(Intern(std::move(data)));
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

  TypedFunction Decode(const proto::TypedFunction& in,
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
    size_t next_type = 0;
    size_t next_row = 0;
    function.lambda = DecodeTree(
        in.tree(), strings, module.arena, bounds_, [&](TypedNode& node, int i) {
          node.type = TypeAt(bounds_.At(in.types(), i));
          node.line = bounds_.At(in.lines(), i);
          if (!in.span_begins().empty())
            node.span = SpanAt(in, i, module.text.size());
          for (uint32_t n = bounds_.At(in.type_argument_counts(), i);
               n > 0 && bounds_.ok(); --n)
            node.arguments.types.push_back(
                TypeAt(bounds_.At(in.type_arguments(), next_type++)));
          for (uint32_t n = bounds_.At(in.row_counts(), i);
               n > 0 && bounds_.ok(); --n)
            node.arguments.rows.push_back(
                RowAt(bounds_.At(in.rows(), next_row++)));
        });
    return function;
  }

 private:
  Type TypeAt(uint32_t index) {
    return bounds_.Require(index < types_.size()) ? types_[index] : ErrorType();
  }
  Span SpanAt(const proto::TypedFunction& in, int node, size_t text_size) {
    uint64_t begin = bounds_.At(in.span_begins(), node);
    uint64_t end = begin + bounds_.At(in.span_lengths(), node);
    bounds_.Require(end <= text_size);
    return {static_cast<int>(begin), static_cast<int>(end)};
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
  proto::Interface in;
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
  proto::TypedModule in;
  RETURN_IF_ERROR(ParseMessage(record.payload, in));
  TypedModule module;
  module.module = Symbol(in.module());
  module.path = in.path();
  module.position_path = in.position_path();
  module.text = std::move(*in.mutable_text());
  Decoder decoder(in.table());
  std::vector<Symbol> strings = DecodeSymbols(in.strings());
  for (const auto& function : in.functions()) {
    if (!function.span_begins().empty() &&
        function.span_begins_size() != function.tree().kinds_size())
      return Damaged(absl::StrCat("`span_begins` and `span_lengths` of ",
                                  function.name(),
                                  " do not have an entry for each node: a pass "
                                  "must keep them in step, or clear both"));
    module.functions.push_back(decoder.Decode(function, strings, module));
  }
  RETURN_IF_ERROR(decoder.status());
  RETURN_IF_ERROR(Verify(module, stage));
  return module;
}

}  // namespace dawn
