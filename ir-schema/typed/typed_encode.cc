#include "ir-schema/stream/codec_support.h"
#include "ir-schema/typed.pb.h"
#include "ir-schema/typed/typed.h"

namespace dawn {
namespace {

using Strings = google::protobuf::RepeatedPtrField<std::string>;

void EncodeSymbols(const std::vector<Symbol>& symbols, Strings* out) {
  for (Symbol symbol : symbols) *out->Add() = symbol.str();
}

// Numbers types and rows in order of first use.
class TypeEncoder {
 public:
  explicit TypeEncoder(proto::TypeTable* out) : out_(out) {}

  uint32_t IndexOf(const Row& row) {
    auto [entry, added] = rows_.emplace(row, out_->rows_size());
    if (added) {
      proto::Row* out = out_->add_rows();
      out->set_io(row.io);
      EncodeSymbols(row.labels, out->mutable_labels());
      out->mutable_parameters()->Add(row.parameters.begin(),
                                     row.parameters.end());
    }
    return entry->second;
  }

  uint32_t IndexOf(Type type) {
    if (auto found = types_.find(type); found != types_.end())
      return found->second;
    proto::Type out;
    out.set_kind(static_cast<proto::TypeKind>(type->kind));
    out.set_name(type->name.str());
    out.set_index(type->index);
    out.set_row(IndexOf(type->row));
    for (Type argument : type->arguments) out.add_arguments(IndexOf(argument));
    *out_->add_types() = std::move(out);
    return types_[type] = out_->types_size() - 1;
  }

  void Encode(const std::vector<Parameter>& parameters,
              google::protobuf::RepeatedPtrField<proto::Parameter>* list) {
    for (const Parameter& parameter : parameters) {
      proto::Parameter* out = list->Add();
      out->set_name(parameter.name.str());
      out->set_type(IndexOf(parameter.type));
      out->set_default_kind(
          static_cast<proto::DefaultKind>(parameter.default_kind));
    }
  }

 private:
  proto::TypeTable* out_;
  absl::flat_hash_map<Type, uint32_t> types_;
  absl::flat_hash_map<Row, uint32_t> rows_;
};

void EncodeGeneric(const Generic& generic, proto::Generic* out) {
  out->set_name(generic.name.str());
  EncodeSymbols(generic.bounds, out->mutable_bounds());
  out->set_trait(generic.trait.str());
  out->set_subject(generic.subject);
  out->set_member(generic.member);
}

void EncodeGenerics(const Generics& generics, proto::Generics* out) {
  for (const Generic& generic : generics.types)
    EncodeGeneric(generic, out->add_types());
  for (const Generic& generic : generics.effects)
    EncodeGeneric(generic, out->add_effects());
}

template <typename Declaration, typename Message>
Message* Named(const Declaration& declaration, Message* out) {
  out->set_name(declaration.name.str());
  out->set_visibility(static_cast<proto::Visibility>(declaration.visibility));
  return out;
}

void EncodeSignature(const Signature& signature, TypeEncoder& types,
                     proto::Signature* out) {
  out->set_kind(static_cast<proto::FunctionKind>(signature.kind));
  EncodeGenerics(signature.generics, out->mutable_generics());
  types.Encode(signature.parameters, out->mutable_parameters());
  out->set_result(types.IndexOf(signature.result));
  out->set_row(types.IndexOf(signature.row));
  out->set_owner(signature.owner.str());
  out->set_index(signature.index);
  out->set_has_default_body(signature.has_default_body);
  out->set_doc(signature.doc);
}

void EncodeType(const TypeDeclaration& type, TypeEncoder& types,
                proto::TypeDeclaration* out) {
  out->set_form(static_cast<proto::TypeForm>(type.form));
  EncodeGenerics(type.generics, out->mutable_generics());
  out->set_target(types.IndexOf(type.target));
  for (const Constructor& constructor : type.constructors) {
    proto::Constructor* entry = out->add_constructors();
    entry->set_name(constructor.name.str());
    types.Encode(constructor.fields, entry->mutable_fields());
  }
}

void EncodeTrait(const Trait& trait, TypeEncoder& types, proto::Trait* out) {
  EncodeSymbols(trait.associated_types, out->mutable_associated_types());
  EncodeSymbols(trait.methods, out->mutable_methods());
  for (const AssociatedEffect& effect : trait.associated_effects) {
    proto::AssociatedEffect* entry = out->add_associated_effects();
    entry->set_name(effect.name.str());
    if (effect.default_row)
      entry->set_default_row(types.IndexOf(*effect.default_row));
  }
}

void EncodeImpl(const Impl& impl, TypeEncoder& types, proto::Impl* out) {
  out->set_name(impl.name.str());
  out->set_trait(impl.trait.str());
  EncodeGenerics(impl.generics, out->mutable_generics());
  out->set_subject(types.IndexOf(impl.subject));
  for (Type type : impl.associated_types)
    out->add_associated_types(types.IndexOf(type));
  for (const Row& row : impl.associated_effects)
    out->add_associated_effects(types.IndexOf(row));
  for (MethodOrigin origin : impl.methods)
    out->add_methods(static_cast<proto::MethodOrigin>(origin));
}

}  // namespace

Record Encode(const Interface& interface) {
  proto::Interface out;
  out.set_module(interface.module.str());
  out.set_package(interface.package.str());
  out.set_edition(EditionName(interface.edition));
  TypeEncoder types(out.mutable_table());
  for (const Signature& function : interface.functions)
    EncodeSignature(function, types, Named(function, out.add_functions()));
  for (const TypeDeclaration& type : interface.types)
    EncodeType(type, types, Named(type, out.add_types()));
  for (const Trait& trait : interface.traits)
    EncodeTrait(trait, types, Named(trait, out.add_traits()));
  for (const Impl& impl : interface.impls)
    EncodeImpl(impl, types, out.add_impls());
  for (const Effect& effect : interface.effects) {
    proto::Effect* entry = Named(effect, out.add_effects());
    EncodeSymbols(effect.operations, entry->mutable_operations());
    entry->set_is_control(effect.is_control);
  }
  EncodeSymbols(interface.reexports, out.mutable_reexports());
  return {RecordKind::kInterface, out.SerializeAsString()};
}

Record Encode(const TypedModule& module) {
  proto::TypedModule message;
  message.set_module(module.module.str());
  message.set_path(module.path);
  message.set_position_path(module.position_path);
  message.set_text(module.text);
  StringTable strings(message.mutable_strings());
  TypeEncoder types(message.mutable_table());
  for (const TypedFunction& function : module.functions) {
    proto::TypedFunction* out = message.add_functions();
    out->set_name(function.name.str());
    out->set_role(static_cast<proto::Role>(function.role));
    out->set_title(function.title);
    EncodeLocation(function.location, out->mutable_location());
    EncodeGenerics(function.generics, out->mutable_generics());
    out->set_purpose(static_cast<proto::Purpose>(function.purpose));
    out->set_owner(function.owner.str());
    out->set_source_name(function.source_name.str());
    out->set_local_count(function.local_count);
    EncodeTree(*function.lambda, strings, out->mutable_tree(),
               [&](const TypedNode& node) {
                 out->add_types(types.IndexOf(node.type));
                 out->add_lines(node.line);
                 out->add_span_begins(node.span.begin);
                 out->add_span_lengths(node.span.end - node.span.begin);
                 out->add_type_argument_counts(node.arguments.types.size());
                 for (Type type : node.arguments.types)
                   out->add_type_arguments(types.IndexOf(type));
                 out->add_row_counts(node.arguments.rows.size());
                 for (const Row& row : node.arguments.rows)
                   out->add_rows(types.IndexOf(row));
               });
  }
  return {RecordKind::kTyped, message.SerializeAsString()};
}

}  // namespace dawn
