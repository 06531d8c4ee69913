#include "google/protobuf/arena.h"
#include "ir-schema/syntax/tree_codec.h"
#include "ir-schema/typed.pb.h"
#include "ir-schema/typed/typed.h"

namespace dawn {
namespace {

using Strings = google::protobuf::RepeatedPtrField<std::string>;

void EncodeSymbols(const auto& symbols, Strings* out) {
  for (Symbol symbol : symbols) *out->Add() = symbol.str();
}

// Numbers types and rows in order of first use.
class TypeEncoder {
 public:
  explicit TypeEncoder(proto::TypeTable* out) : out_(out) {}

  uint32_t IndexOf(const Row& row) {
    auto [entry, added] = rows_.try_emplace(row, out_->rows_size());
    if (added) {
      proto::Row* out = out_->add_rows();
      out->set_io(row.io);
      EncodeSymbols(row.labels, out->mutable_labels());
      out->mutable_parameters()->Add(row.parameters.begin(),
                                     row.parameters.end());
    }
    return entry->second;
  }

  [[gnu::always_inline]] uint32_t IndexOf(Type type) {
    return recent_.Get(type, [&] { return FindOrAdd(type); });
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
  [[gnu::noinline]] uint32_t FindOrAdd(Type type) {
    if (auto found = types_.find(type); found != types_.end())
      return found->second;
    uint32_t row = IndexOf(type->row);
    absl::InlinedVector<uint32_t, 4> arguments;
    for (Type argument : type->arguments)
      arguments.push_back(IndexOf(argument));
    proto::Type* out = out_->add_types();
    out->set_kind(static_cast<proto::TypeKind>(type->kind));
    if (!type->name.empty()) out->set_name(type->name.str());
    out->set_index(type->index);
    out->set_row(row);
    out->mutable_arguments()->Add(arguments.begin(), arguments.end());
    return types_[type] = out_->types_size() - 1;
  }

  proto::TypeTable* out_;
  absl::flat_hash_map<Type, uint32_t> types_;
  RecentIndexes<Type> recent_;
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
  if (!signature.owner.empty()) out->set_owner(signature.owner.str());
  out->set_index(signature.index);
  out->set_has_default_body(signature.has_default_body);
  if (!signature.doc.empty()) out->set_doc(signature.doc);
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

// Writes the fields of each function in the order of their numbers, as protobuf
// does.
class FunctionEncoder {
 public:
  FunctionEncoder(TreeWriter<TypedNode>& tree, TypeEncoder& table)
      : tree_(tree), table_(table) {}

  // The result lasts until the next call.
  const std::string& Encode(const TypedFunction& function) {
    head_.Clear();
    head_.set_name(function.name.str());
    head_.set_role(static_cast<proto::Role>(function.role));
    head_.set_title(function.title);
    EncodeLocation(function.location, head_.mutable_location());
    EncodeGenerics(function.generics, head_.mutable_generics());
    head_.set_local_count(function.local_count);
    head_.SerializeToString(&out_);
    AppendColumns(*function.lambda);
    tail_.set_purpose(static_cast<proto::Purpose>(function.purpose));
    tail_.set_owner(function.owner.str());
    tail_.set_source_name(function.source_name.str());
    tail_.AppendToString(&out_);
    return out_;
  }

 private:
  using Message = proto::TypedFunction;

  void AppendColumns(const TypedNode& root) {
    const std::vector<const TypedNode*>& nodes = tree_.Flatten(root);
    for (ColumnWriter* column : {&types_, &lines_, &type_argument_counts_,
                                 &row_counts_, &span_begins_, &span_lengths_})
      column->Reserve(nodes.size());
    for (const TypedNode* node : nodes) AddNode(*node);
    tree_.AppendTree(Message::kTreeFieldNumber, out_);
    types_.Flush(Message::kTypesFieldNumber, out_);
    lines_.Flush(Message::kLinesFieldNumber, out_);
    type_argument_counts_.Flush(Message::kTypeArgumentCountsFieldNumber, out_);
    type_arguments_.Flush(Message::kTypeArgumentsFieldNumber, out_);
    row_counts_.Flush(Message::kRowCountsFieldNumber, out_);
    rows_.Flush(Message::kRowsFieldNumber, out_);
    span_begins_.Flush(Message::kSpanBeginsFieldNumber, out_);
    span_lengths_.Flush(Message::kSpanLengthsFieldNumber, out_);
  }

  void AddNode(const TypedNode& node) {
    types_.Add(table_.IndexOf(node.type));
    lines_.Add(static_cast<uint32_t>(node.line));
    span_begins_.Add(static_cast<uint32_t>(node.span.begin));
    span_lengths_.Add(static_cast<uint32_t>(node.span.end - node.span.begin));
    type_argument_counts_.Add(node.arguments.types.size());
    for (Type type : node.arguments.types) {
      type_arguments_.Reserve(1);
      type_arguments_.Add(table_.IndexOf(type));
    }
    row_counts_.Add(node.arguments.rows.size());
    for (const Row& row : node.arguments.rows) {
      rows_.Reserve(1);
      rows_.Add(table_.IndexOf(row));
    }
  }

  TreeWriter<TypedNode>& tree_;
  TypeEncoder& table_;
  // The fields before the columns, and those after them.
  Message head_, tail_;
  ColumnWriter types_, lines_, type_argument_counts_, type_arguments_,
      row_counts_, rows_, span_begins_, span_lengths_;
  std::string out_;
};

}  // namespace

Record Encode(const Interface& interface) {
  google::protobuf::Arena arena;
  auto& out = *google::protobuf::Arena::CreateMessage<proto::Interface>(&arena);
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
  using Message = proto::TypedModule;
  google::protobuf::Arena arena;
  auto* table =
      google::protobuf::Arena::CreateMessage<proto::TypeTable>(&arena);
  TreeWriter<TypedNode> tree;
  TypeEncoder types(table);
  FunctionEncoder encoder(tree, types);
  std::string functions;
  for (const TypedFunction& function : module.functions)
    AppendField(Message::kFunctionsFieldNumber, encoder.Encode(function),
                functions);

  std::string out;
  auto append_text = [&](int field, const std::string& text) {
    if (!text.empty()) AppendField(field, text, out);
  };
  append_text(Message::kModuleFieldNumber, module.module.str());
  tree.AppendStrings(Message::kStringsFieldNumber, out);
  AppendField(Message::kTableFieldNumber, table->SerializeAsString(), out);
  out.reserve(out.size() + functions.size() + module.path.size() +
              module.position_path.size() + module.text.size() +
              6 * kLongestVarint);
  out += functions;
  append_text(Message::kPathFieldNumber, module.path);
  append_text(Message::kPositionPathFieldNumber, module.position_path);
  append_text(Message::kTextFieldNumber, module.text);
  return {RecordKind::kTyped, std::move(out)};
}

}  // namespace dawn
