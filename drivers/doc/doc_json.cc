#include "drivers/doc/doc_json.h"

#include "drivers/analysis/describe.h"
#include "drivers/base/json.h"
#include "ir-schema/std_table.h"

namespace dawn {
namespace {

using Kind = Entry::Kind;

class Writer {
 public:
  explicit Writer(const Manual& manual)
      : manual_(manual), declarations_(manual.declarations()) {}

  Json Modules(bool of_std) const {
    Json modules = Json::array();
    for (const Page& page : manual_.pages()) {
      if (page.is_prelude() ||
          (of_std ? !page.is_std() : !page.module->source().is_local))
        continue;
      Json module = {{"path", page.path}};
      AddDoc(page.module->outline.doc(), *page.module, module);
      for (const char* kind : {"fn", "type", "const", "trait", "effect"})
        module[std::string(kind) + "s"] = Items(page, kind);
      Json& impls = module["impls"] = Json::array();
      for (const Impl* impl : page.impls) impls.push_back(Describe(*impl).text);
      modules.push_back(std::move(module));
    }
    return modules;
  }

  Json Items(const Page& page, absl::string_view kind) const {
    Json items = Json::array();
    for (const Item& item : page.items) {
      if (kind != item.entry->KindName()) continue;
      Json json = Declaration(*item.entry, *item.home);
      if (std::vector<std::string> examples = ExamplesOf(item);
          !examples.empty())
        json["examples"] = examples;
      items.push_back(std::move(json));
    }
    return items;
  }

  // The prelude's functions, by the module that they come from.
  Json Groups() const {
    Json groups = Json::array();
    const Module* last = nullptr;
    for (const Item& item : manual_.prelude().items) {
      if (!item.entry->Is(Kind::kFunction)) continue;
      const std::string& home = item.home->name().str();
      if (std::exchange(last, item.home) != item.home)
        groups.push_back({{"name", home.substr(home.find_last_of(":/") + 1)},
                          {"fns", Json::array()}});
      Json function = Declaration(*item.entry, *item.home);
      function["comptime"] = RunsAtCompileTime(*item.entry) ? "ok" : "refused";
      groups.back()["fns"].push_back(std::move(function));
    }
    return groups;
  }

  Json BuiltinTypes() const {
    Json types = Json::array();
    for (const char* name : {"Int", "Float", "Bool", "String", "Bytes", "Unit"})
      types.push_back({{"name", name}, {"params", Json::array()}});
    for (const Item& item : manual_.prelude().items) {
      if (item.entry->is_sealed || item.entry->Is(Kind::kOpaque))
        types.push_back({{"name", item.entry->name.str()},
                         {"params", TypeParameters(*item.entry)}});
    }
    types.push_back(
        {{"name", "Never"}, {"params", Json::array()}, {"use", "return"}});
    return types;
  }

 private:
  bool RunsAtCompileTime(const Entry& function) const {
    Symbol name = function.referent.name;
    return !declarations_.GetFunction(name).row.io &&
           name != Std::kCatchPanic && name != Std::kDiscard;
  }

  void AddDoc(const std::string& doc, const Module& home, Json& json) const {
    json["doc"] = TextOrNull(doc);
    for (const Link& link : manual_.LinksIn(doc, home)) {
      if (link.is_broken) continue;
      const Page* page = link.target.exists() ? manual_.PageOf(link.target)
                                              : &manual_.prelude();
      const Entry* entry = manual_.FindEntry(link.target);
      json["links"].push_back(
          {{"module", page != nullptr ? page->path
                                      : ModulePath(ModuleOf(link.target.name))},
           {"name", entry != nullptr ? DottedName(*entry) : link.name},
           {"kind", entry != nullptr
                        ? entry->KindName()
                        : (link.target.exists() ? "module" : "type")}});
    }
  }

  Json TypeParameters(const Entry& type) const {
    Json names = Json::array();
    for (const Generic& generic :
         declarations_.GetType(type.referent.name).generics.types)
      names.push_back(generic.name.str());
    return names;
  }

  // A member has a `doc` only when it has a comment.
  Json Member(const Entry& member, const Module& home, const Json& rest) const {
    Json json = {{"name", member.name.str()}};
    json.update(rest);
    if (!member.doc.empty()) AddDoc(member.doc, home, json);
    return json;
  }

  Json Fields(const Entry& owner, const Module& home) const {
    Json fields = Json::array();
    for (const Entry& field : owner.members)
      fields.push_back(
          Member(field, home, {{"type", TypeText(field, declarations_)}}));
    return {{"fields", fields}};
  }

  Json Constructors(const Entry& type, const Module& home) const {
    Json constructors = Json::array();
    if (type.Is(Kind::kRecord)) {
      constructors.push_back({{"name", type.name.str()}});
      constructors[0].update(Fields(type, home));
      return constructors;
    }
    for (const Entry* constructor : ShownMembers(type))
      constructors.push_back(
          Member(*constructor, home, Fields(*constructor, home)));
    return constructors;
  }

  void AddTraitParts(const Entry& trait, const Module& home, Json& json) const {
    json["typeParam"] = trait.subject.str();
    json["assoc"] = Json::array();
    json["methods"] = Json::array();
    for (const Entry& member : trait.members) {
      if (!member.Is(Kind::kMethod)) {
        json["assoc"].push_back(member.name.str());
        continue;
      }
      const Signature& method = declarations_.GetFunction(member.referent.name);
      json["methods"].push_back(
          Member(member, home,
                 {{"sig", DescribeTypes(member, declarations_).text},
                  {"hasDefault", method.has_default_body}}));
    }
  }

  Json Declaration(const Entry& entry, const Module& home) const {
    Json json = {{"name", entry.name.str()}};
    if (entry.is_type()) {
      json["record"] = entry.Is(Kind::kRecord);
      json["typeParams"] = TypeParameters(entry);
      json["ctors"] = Constructors(entry, home);
    } else if (entry.Is(Kind::kConstant)) {
      json["type"] = TypeText(entry, declarations_);
    } else if (entry.Is(Kind::kTrait)) {
      AddTraitParts(entry, home, json);
    } else if (entry.Is(Kind::kEffect)) {
      for (const Entry& operation : entry.members)
        json["ops"].push_back(Declaration(operation, home));
    } else {
      json["sig"] = DescribeTypes(entry, declarations_).text;
    }
    AddDoc(entry.doc, home, json);
    return json;
  }

  const Manual& manual_;
  const Declarations& declarations_;
};

}  // namespace

std::string ManualAsJson(const Manual& manual, DocSubject subject) {
  Writer writer(manual);
  Json json;
  if (subject == DocSubject::kBuiltins) {
    json["types"] = writer.BuiltinTypes();
  } else {
    json["modules"] = writer.Modules(subject == DocSubject::kStdlib);
  }
  if (subject != DocSubject::kTarget) json["groups"] = writer.Groups();
  if (subject == DocSubject::kStdlib)
    json["traits"] = writer.Items(manual.prelude(), "trait");
  return Dump(json, 2) + "\n";
}

}  // namespace dawn
