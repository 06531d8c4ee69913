#include "passes/check/index/body_index.h"

#include <utility>

#include "passes/check/exhaustiveness/exhaustiveness.h"

namespace dawn::check {

void BodyIndex::NoteTyped(Span span, const Referent& referent, Type type) {
  typed_mentions_.push_back(index_->mentions.size());
  index_->mentions.push_back({span, referent, type});
}

void BodyIndex::NoteLocal(Span span, const TypedNode& bind, Span binder) {
  if (index_ == nullptr) return;
  NoteTyped(NameIndex::Tail(span, bind.text.str()),
            Referent::Local(module_, binder), bind.type);
}

void BodyIndex::NoteField(const SyntaxNode& name, Symbol record, Type type) {
  if (index_ == nullptr) return;
  NoteTyped(name.span,
            Referent::Member(Qualify(record, ShortName(record)), name.text),
            type);
}

void BodyIndex::NoteArgument(const Signature& callee, bool is_constructor,
                             Span span, const SyntaxNode* label,
                             const SyntaxNode* value) {
  if (index_ == nullptr) return;
  auto slot = [&](Symbol name) {
    return Referent::Member(
        is_constructor ? Qualify(callee.result->name, callee.name.str())
                       : callee.name,
        name);
  };
  // A lone word may be a label that is still being typed.
  bool is_probed =
      value != nullptr &&
      (label != nullptr ? IsProbed(label->span)
                        : IsProbed(span) && value->children.empty());
  for (const Parameter& parameter : callee.parameters) {
    if (is_probed) index_->probe.slots.push_back(slot(parameter.name));
    if (label != nullptr && label->text == parameter.name)
      index_->mentions.push_back({label->span, slot(parameter.name)});
  }
}

void BodyIndex::NoteMissingArms(const Declarations& declarations, Span match,
                                Type type,
                                absl::Span<TypedNode* const> patterns) {
  if (index_ == nullptr) return;
  Repair repair{Repair::Kind::kAddArms, match};
  repair.texts = PatternsToAdd(
      declarations, type, patterns,
      [&](const TypeDeclaration& declaration, int tag) {
        repair.constructors.push_back(
            Referent::Of({.type = &declaration, .tag = tag}));
        return Repair::Placeholder(repair.constructors.size() - 1);
      });
  index_->repairs.push_back(std::move(repair));
}

void BodyIndex::StartProbe(Type receiver) {
  is_probed_ = true;
  if (receiver != nullptr) index_->probe.receiver = receiver;
  index_->probe.locals.clear();
}

void BodyIndex::AddToProbe(const TypedNode& bind, Span binder) {
  index_->probe.locals.push_back(
      {binder, Referent::Local(module_, binder), bind.type});
}

void BodyIndex::Finish(const Generics& generics,
                       absl::FunctionRef<Type(Type)> resolve) {
  if (index_ == nullptr) return;
  const Generics* kept = &index_->generics.emplace_back(generics);
  auto finish = [&](Mention& mention) {
    mention.type = resolve(mention.type);
    mention.generics = kept;
  };
  for (size_t at : typed_mentions_) finish(index_->mentions[at]);
  if (!is_probed_) return;
  Probe& probe = index_->probe;
  for (Mention& local : probe.locals) finish(local);
  if (probe.receiver != nullptr) probe.receiver = resolve(probe.receiver);
}

}  // namespace dawn::check
