#include "drivers/lsp/remedies.h"

#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "drivers/lsp/access.h"
#include "drivers/lsp/effect_remedies.h"
#include "drivers/lsp/import_edits.h"
#include "drivers/lsp/positions.h"

namespace dawn {
namespace {

class Remedier {
 public:
  Remedier(const Unit& unit, int start)
      : analysis_(unit.analysis),
        module_(unit.module),
        text_(unit.module.source().text),
        imports_(unit.module, start) {}

  std::vector<Remedy> For(const Diagnostic& error) const {
    Span span = LineMap(text_).SpanOf(error.location);
    if (HasCode(error, Code::kUnusedImport))
      return {{"Remove the unused import", imports_.Removing(span.begin)}};
    std::vector<Remedy> remedies;
    for (const Repair& repair : module_.index.repairs) {
      if (repair.span.begin != span.begin) continue;
      if (repair.kind != Repair::Kind::kAddArms) {
        AddImportRemedies(repair, remedies);
      } else if (HasCode(error, Code::kNotExhaustive)) {
        remedies.push_back({"Add the missing arms", AddingArms(repair)});
      }
    }
    return remedies;
  }

 private:
  void AddImportRemedies(const Repair& repair,
                         std::vector<Remedy>& remedies) const {
    const std::string& path = repair.texts[0];
    absl::string_view written = module_.TextOf(repair.span);
    absl::string_view first = written.substr(0, written.find('.'));
    bool is_name = repair.kind == Repair::Kind::kImportName;
    std::string line = UseLine(path, is_name ? first : "");
    remedies.push_back({"Add " + Quoted(line),
                        is_name ? imports_.AddingName(path, first)
                                : imports_.AddingModules({path}),
                        line});
    // The module may be in scope already.
    std::string alias = imports_.AliasOf(path);
    if (alias.empty()) return;
    std::string name = is_name ? absl::StrCat(alias, ".", first) : alias;
    int begin = repair.span.begin;
    remedies.push_back(
        {"Write " + Quoted(name),
         {{Edit{{begin, begin + static_cast<int>(first.size())}, name}}}});
  }

  // How this module can write the constructor, once it imports `paths`.
  std::string Spell(const Referent& constructor,
                    std::set<std::string>& paths) const {
    Symbol name(ShortName(constructor.name));
    const auto& own = module_.index.names[kValues];
    std::set<std::string> spellings;
    for (const auto& [spelling, referent] : own) {
      if (referent == constructor) spellings.insert(spelling.str());
    }
    if (spellings.contains(name.str())) return name.str();
    if (!spellings.empty()) return *spellings.begin();
    const Entity* implicit =
        analysis_.exports().Implicit(module_.source()).Find(kValues, name);
    if (implicit != nullptr && Referent::Of(*implicit) == constructor)
      return name.str();
    std::string path = PathTo({analysis_, module_}, ModuleOf(constructor.name));
    std::string alias = imports_.AliasOf(path);
    if (alias.empty()) {
      paths.insert(path);
      alias = path.substr(path.rfind('/') + 1);
    }
    return absl::StrCat(alias, ".", name.str());
  }

  std::vector<Edits> AddingArms(const Repair& repair) const {
    std::set<std::string> paths;
    std::vector<std::pair<std::string, std::string>> spellings;
    spellings.reserve(repair.constructors.size());
    for (const Referent& constructor : repair.constructors)
      spellings.emplace_back(Repair::Placeholder(spellings.size()),
                             Spell(constructor, paths));
    std::vector<std::string> patterns;
    patterns.reserve(repair.texts.size());
    for (const std::string& text : repair.texts)
      patterns.push_back(absl::StrReplaceAll(text, spellings));

    std::vector<Edits> forms =
        paths.empty() ? std::vector<Edits>(1) : imports_.AddingModules(paths);
    for (Edits& form : forms)
      form = Joined(form, {ArmsEdit(repair.span, patterns)});
    // For constructors that cannot be named here.
    forms.push_back({ArmsEdit(repair.span, {"_"})});
    return forms;
  }

  Edit ArmsEdit(Span match, const std::vector<std::string>& patterns) const {
    int line = imports_.LineStart(match.begin);
    std::string margin =
        text_.substr(line, text_.find_first_not_of(" \t", line) - line);
    int brace = match.end - 1;
    int last = brace;
    while (absl::ascii_isspace(text_[last - 1])) --last;
    bool is_one_line =
        imports_.LineStart(brace) < last && text_[last - 1] != '{';
    std::string arms;
    for (const std::string& pattern : patterns) {
      bool has_comma = arms.empty() && text_[last - 1] == ',';
      absl::StrAppend(
          &arms, !is_one_line ? "\n" + margin + "  " : (has_comma ? " " : ", "),
          pattern, " -> todo()");
    }
    return {{last, brace}, arms + (is_one_line ? " " : "\n" + margin)};
  }

  Analysis& analysis_;
  const Module& module_;
  const std::string& text_;
  ImportEditor imports_;
};

}  // namespace

std::vector<Remedy> RemediesFor(const Unit& unit, const Diagnostic& error,
                                int start) {
  if (HasCode(error, Code::kUndeclaredEffect))
    return EffectRemedies(unit, error, start);
  return Remedier(unit, start).For(error);
}

}  // namespace dawn
