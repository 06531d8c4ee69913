#include "drivers/analysis/describe.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace dawn {
namespace {

using Kind = Entry::Kind;

// A longer type is shown with a line for each of its parts.
constexpr size_t kLineWidth = 72;

struct Slots {
  const std::vector<Parameter>* parameters = nullptr;
  const Generics* generics = nullptr;
};

Slots SlotsOf(const Entry& entry, const Declarations& declarations) {
  if (entry.referent.Is(Referent::Sort::kValue)) {
    const Signature* function = declarations.FindFunction(entry.referent.name);
    return function == nullptr
               ? Slots()
               : Slots{&function->parameters, &function->generics};
  }
  const TypeDeclaration* type = declarations.FindType(
      (entry.Is(Kind::kConstructor) ? *entry.owner : entry).referent.name);
  if (type == nullptr) return {};
  auto found =
      std::ranges::find(type->constructors, entry.name, &Constructor::name);
  return found == type->constructors.end()
             ? Slots()
             : Slots{&found->fields, &type->generics};
}

// Whether a default is shown as its source has it, or as `...`.
enum class Defaults { kSpelt, kElided };

class Describer {
 public:
  explicit Describer(const Declarations* declarations = nullptr,
                     Defaults defaults = Defaults::kSpelt)
      : declarations_(declarations), defaults_(defaults) {}

  Description With(std::string text) {
    return {std::move(text), std::move(named_)};
  }

  std::string Show(Type type, const Generics& generics) {
    Note(type);
    return Print(type, generics);
  }
  void Note(Symbol name) { named_.emplace(ShortName(name), name); }

  std::string Show(const Entry& entry) {
    const Declarations& known = *declarations_;
    Symbol name = entry.referent.name;
    if (entry.is_type() && known.FindType(name) != nullptr)
      return ShowType(entry, known.GetType(name));
    if (entry.Is(Kind::kTrait) || entry.Is(Kind::kEffect))
      return ShowGroup(entry);
    if (entry.Is(Kind::kConstructor)) {
      std::vector<std::string> fields = ShowSlots(entry);
      return fields.empty() ? entry.name.str()
                            : absl::StrCat(entry.name.str(), "(",
                                           absl::StrJoin(fields, ", "), ")");
    }
    if (std::string type = ShowTypeOf(entry); !type.empty())
      return absl::StrCat(entry.Is(Kind::kConstant) ? "const " : "",
                          entry.name.str(), ": ", type);
    if (entry.Is(Kind::kAssociatedType)) return "type " + entry.name.str();
    if (entry.Is(Kind::kAssociatedEffect)) return "effect " + entry.name.str();
    const Signature* function = known.FindFunction(name);
    return function == nullptr ? entry.name.str()
                               : ShowFunction(entry, *function);
  }

  std::string ShowTypeOf(const Entry& entry) {
    if (entry.Is(Kind::kConstant)) {
      const Signature* constant =
          declarations_->FindFunction(entry.referent.name);
      return constant == nullptr ? ""
                                 : Show(constant->result, constant->generics);
    }
    if (!entry.Is(Kind::kField) && !entry.Is(Kind::kParameter)) return "";
    Slots slots = SlotsOf(*entry.owner, *declarations_);
    if (slots.parameters == nullptr) return "";
    auto found =
        std::ranges::find(*slots.parameters, entry.name, &Parameter::name);
    return found == slots.parameters->end()
               ? ""
               : Show(found->type, *slots.generics);
  }

  std::vector<std::string> ShowSlots(const Entry& entry) {
    std::vector<std::string> texts;
    Slots slots = SlotsOf(entry, *declarations_);
    if (slots.parameters == nullptr) return texts;
    for (const Parameter& slot : *slots.parameters) {
      std::string text =
          absl::StrCat(slot.name.str(), ": ", Show(slot.type, *slots.generics));
      if (slot.default_kind != DefaultKind::kNone)
        absl::StrAppend(&text, " = ", ShowDefault(entry, texts.size()));
      texts.push_back(std::move(text));
    }
    return texts;
  }

 private:
  void Note(Type type) {
    if (type->Is(TypeKind::kNamed)) Note(type->name);
    for (Symbol label : type->row.labels) Note(label);
    for (Type argument : type->arguments) Note(argument);
  }

  std::string ShowDefault(const Entry& owner, size_t slot) const {
    bool is_spelt = defaults_ == Defaults::kSpelt &&
                    slot < owner.members.size() &&
                    !owner.members[slot].default_text.empty();
    return is_spelt ? owner.members[slot].default_text : "...";
  }

  // From its parameters on.
  std::string ShowCall(const Entry& entry, const Signature& function,
                       const Row& row) {
    return absl::StrCat("(", absl::StrJoin(ShowSlots(entry), ", "), ") -> ",
                        Print(function.result, function.generics),
                        Print(row, function.generics));
  }

  std::string ShowFunction(const Entry& entry, const Signature& function) {
    Note(function.AsType());
    for (const Generic& generic : function.generics.types) {
      for (Symbol bound : generic.bounds) Note(bound);
    }
    std::string printed = Print(function);
    return printed.substr(0, printed.find('(')) +
           ShowCall(entry, function, function.row);
  }

  std::string ShowType(const Entry& entry, const TypeDeclaration& type) {
    std::vector<std::string> parts;
    for (const Generic& generic : type.generics.types)
      parts.push_back(generic.name.str());
    for (const Generic& generic : type.generics.effects)
      parts.push_back("!" + generic.name.str());
    std::string head = parts.empty()
                           ? entry.name.str()
                           : absl::StrCat(entry.name.str(), "[",
                                          absl::StrJoin(parts, ", "), "]");
    if (entry.is_sealed) return "type " + head;
    if (entry.Is(Kind::kOpaque)) return "opaque type " + head;
    if (entry.Is(Kind::kAlias))
      return absl::StrCat("alias ", head, " = ",
                          Show(type.target, type.generics));
    head = absl::StrCat("type ", head, " =");
    parts.clear();
    for (const Entry& member : entry.members) parts.push_back(Show(member));
    bool is_record = entry.Is(Kind::kRecord);
    std::string line =
        is_record ? absl::StrCat(head, " { ", absl::StrJoin(parts, ", "), " }")
                  : absl::StrCat(head, " ", absl::StrJoin(parts, " | "));
    if (line.size() <= kLineWidth) return line;
    return is_record
               ? absl::StrCat(head, " {\n  ", absl::StrJoin(parts, ",\n  "),
                              ",\n}")
               : absl::StrCat(head, "\n  | ", absl::StrJoin(parts, "\n  | "));
  }

  std::string ShowGroup(const Entry& entry) {
    const Effect* effect = declarations_->FindEffect(entry.referent.name);
    std::string text = absl::StrCat(
        effect != nullptr && effect->is_control ? "ctl " : "", entry.KindName(),
        " ", entry.name.str(),
        entry.Is(Kind::kTrait) ? "[" + entry.subject.str() + "]" : "", " {\n");
    for (const Entry& member : entry.members) {
      const Signature* known =
          declarations_->FindFunction(member.referent.name);
      std::string line = Show(member);
      // Its owner says what the generics and an operation's row would.
      if (known != nullptr)
        line = "fn " + member.name.str() +
               ShowCall(member, *known, effect != nullptr ? Row() : known->row);
      absl::StrAppend(&text, "  ", line, "\n");
    }
    return text + "}";
  }

  const Declarations* declarations_;
  Defaults defaults_;
  std::map<std::string, Symbol> named_;
};

}  // namespace

Description DescribeTypes(const Entry& entry,
                          const Declarations& declarations) {
  Describer describer(&declarations, Defaults::kElided);
  return describer.With(describer.Show(entry));
}

Description Describe(const Entry& entry, const Declarations& declarations) {
  Describer describer(&declarations);
  return describer.With(describer.Show(entry));
}

Description Describe(const Impl& impl) {
  Describer describer;
  describer.Note(impl.trait);
  return describer.With(
      absl::StrCat(ShortName(impl.trait), "[",
                   describer.Show(impl.subject, impl.generics), "]"));
}

std::string TypeText(const Entry& entry, const Declarations& declarations) {
  return Describer(&declarations).ShowTypeOf(entry);
}

std::vector<std::string> SlotTexts(const Entry& entry,
                                   const Declarations& declarations) {
  return Describer(&declarations).ShowSlots(entry);
}

}  // namespace dawn
