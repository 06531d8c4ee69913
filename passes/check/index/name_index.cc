#include "passes/check/index/name_index.h"

#include "passes/check/exhaustiveness/exhaustiveness.h"
#include "passes/check/infer/context.h"

namespace dawn {

Referent Referent::Of(const Entity& entity) {
  if (entity.is_broken()) return {};
  if (entity.function != nullptr) return {Sort::kValue, entity.name()};
  if (entity.tag < 0 || entity.type->form == TypeForm::kRecord)
    return {Sort::kType, entity.name()};
  return Member(entity.name(), entity.type->constructors[entity.tag].name);
}

void BodyChecker::NoteTyped(Span span, const Referent& referent, Type type) {
  if (index_ == nullptr) return;
  typed_mentions_.push_back(index_->mentions.size());
  index_->mentions.push_back({span, referent, type});
}

void BodyChecker::NoteLocal(Span span, const Local& local) {
  if (index_ != nullptr)
    NoteTyped(NameIndex::Tail(span, local.bind->text.str()),
              Referent::Local(module_.source().module, local.binder),
              local.bind->type);
}

void BodyChecker::NoteField(Syntax name, const Node* field) {
  if (index_ == nullptr) return;
  Symbol record = Head((*field)[0])->name;
  NoteTyped(name.span,
            Referent::Member(Qualify(record, ShortName(record)), name.text),
            field->type);
}

void BodyChecker::NoteSlots(const Signature& signature, bool has_fields,
                            const Arguments& arguments) {
  if (index_ == nullptr) return;
  auto slot = [&](Symbol name) {
    return Referent::Member(
        has_fields ? Qualify(signature.result->name, signature.name.str())
                   : signature.name,
        name);
  };
  for (const Argument& argument : arguments) {
    bool is_probed = index_->probe.IsIn(
        argument.name != nullptr ? argument.name->span : argument.span);
    is_probed = is_probed && argument.syntax != nullptr &&
                (argument.name != nullptr || argument.syntax->children.empty());
    for (const Parameter& parameter : signature.parameters) {
      if (is_probed) index_->probe.slots.push_back(slot(parameter.name));
      if (argument.name != nullptr && argument.name->text == parameter.name)
        index_->mentions.push_back({argument.name->span, slot(parameter.name)});
    }
  }
}

void BodyChecker::NoteProbe(Span name, const Node* receiver) {
  if (index_ == nullptr || !index_->probe.IsIn(name)) return;
  is_probed_ = true;
  Probe& probe = index_->probe;
  if (receiver != nullptr) probe.receiver = receiver->type;
  probe.locals.clear();
  for (const Local& local : locals_) {
    if (FindLocal(local.bind->text) == &local)
      probe.locals.push_back(
          {local.binder, Referent::Local(module_.source().module, local.binder),
           local.bind->type});
  }
}

void BodyChecker::NoteMissingArms(Span match, Type type,
                                  const TypedNodes& patterns) {
  if (index_ == nullptr) return;
  Repair repair{Repair::Kind::kAddArms, match};
  repair.texts = PatternsToAdd(
      declarations_, type, patterns,
      [&](const TypeDeclaration& declaration, int tag) {
        repair.constructors.push_back(
            Referent::Of({.type = &declaration, .tag = tag}));
        return Repair::Placeholder(repair.constructors.size() - 1);
      });
  index_->repairs.push_back(std::move(repair));
}

void BodyChecker::FinishIndex() {
  if (index_ == nullptr) return;
  const Generics* generics = &index_->generics.emplace_back(generics_);
  auto resolve = [&](Mention& mention) {
    mention.type = solver_.Resolve(mention.type);
    mention.generics = generics;
  };
  for (size_t at : typed_mentions_) resolve(index_->mentions[at]);
  if (!is_probed_) return;
  Probe& probe = index_->probe;
  for (Mention& local : probe.locals) resolve(local);
  if (probe.receiver != nullptr)
    probe.receiver = solver_.Resolve(probe.receiver);
}

}  // namespace dawn
