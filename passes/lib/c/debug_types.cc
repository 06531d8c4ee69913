#include "passes/lib/c/debug_types.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "ir-schema/core/type_terms.h"
#include "passes/lib/c/c_syntax.h"
#include "passes/lib/marks/marks.h"
#include "passes/lib/native/placement.h"
#include "re2/re2.h"

namespace dawn {
namespace {

// A record may hold itself at ever larger types, so structs stop here.
constexpr int kDeepestStruct = 8;
// The limits of passes/match, for an object and for a byte.
constexpr size_t kMostFlatFields = 32;
constexpr size_t kMostVariants = 256;

// C's keywords, and the names in a printed body. With the trailing underscores,
// no two names become the same.
constexpr LazyRE2 kReserved = {
    "(alignas|alignof|asm|auto|bool|break|case|char|const|constexpr|continue|"
    "default|defined|do|double|else|enum|extern|false|float|for|goto|if|inline|"
    "int|long|nullptr|offsetof|register|restrict|return|short|signed|sizeof|"
    "static|static_assert|struct|switch|thread_local|true|typedef|typeof|"
    "typeof_unqual|union|unsigned|void|volatile|while|"
    "u?int[0-9]+_t|size_t|constant[0-9]+|dawn_.*|_[_A-Z].*)_*"};

Symbol HeadOf(Constant term) { return term->elements[0]->text; }

std::span<const Constant> ArgumentsOf(Constant term) {
  return std::span(term->elements).subspan(1);
}

}  // namespace

TypeBodies FindTypeBodies(const CoreModule& program) {
  TypeBodies bodies;
  for (const Function& function : program.functions()) {
    if (function.origin.name != kMarkFunction) continue;
    for (const Instruction& load : function.blocks[0].instructions) {
      std::optional<Mark> mark = MarkLoadedBy(load);
      if (!mark) continue;
      for (Constant declaration : mark->type->elements) {
        std::span<const Constant> parts = ArgumentsOf(declaration);
        bodies.try_emplace(HeadOf(parts[0]), parts[1]);
      }
    }
  }
  return bodies;
}

std::string CVariableName(Symbol name) {
  return name.str() + (RE2::FullMatch(name.str(), *kReserved) ? "_" : "");
}

std::string DebugTypes::NameOf(Symbol variable) {
  std::string name = CVariableName(variable);
  if (variable != name)
    KeyOf(TypeTerm(Symbol("$renamed"), {TypeTerm(variable, {})}));
  names_.insert(name);
  return name;
}

std::string DebugTypes::KeyOf(Constant term) {
  if (auto known = keys_.find(term); known != keys_.end()) return known->second;
  std::string row;
  if (std::optional<int64_t> index = ParameterIn(term)) {
    row = absl::StrCat("\t#", *index);
  } else {
    for (Constant argument : ArgumentsOf(term))
      absl::StrAppend(&row, " ", KeyOf(argument));
    absl::StrAppend(&row, "\t",
                    absl::StrReplaceAll(HeadOf(term).str(), {{"\n", " "}}));
  }
  std::string key = absl::StrFormat("%016x", StableHash(row));
  rows_.insert(key + row);
  return keys_[term] = key;
}

Constant DebugTypes::Revealed(Constant type) const {
  auto body = bodies_.find(HeadOf(type));
  if (body == bodies_.end() || HeadOf(body->second) != "opaque") return type;
  return Revealed(
      TermSubstitution(ArgumentsOf(type)).Apply(ArgumentsOf(body->second)[0]));
}

Layout DebugTypes::LayoutOf(Constant type) const {
  Symbol head = HeadOf(Revealed(type));
  if (head == "Int" || head == "?int") return Layout::kInt;
  if (head == "Float" || head == "?float") return Layout::kFloat;
  if (head == "Bool" || head == "Unit" || head == "?byte") return Layout::kByte;
  auto body = bodies_.find(head);
  if (body == bodies_.end()) return Layout::kRef;
  std::span<const Constant> constructors = ArgumentsOf(body->second);
  auto is_bare = [](Constant one) { return ArgumentsOf(one).empty(); };
  return constructors.size() <= kMostVariants &&
                 std::ranges::all_of(constructors, is_bare)
             ? Layout::kByte
             : Layout::kRef;
}

std::vector<DebugTypes::Field> DebugTypes::FieldsOf(Constant type) const {
  std::vector<Field> fields;
  if (type->depth > kDeepestStruct) return fields;
  auto body = bodies_.find(HeadOf(type));
  if (HeadOf(type) == "Tuple") {
    for (Constant element : ArgumentsOf(type))
      fields.push_back({Symbol(absl::StrCat("_", fields.size())), element});
  } else if (body != bodies_.end() && HeadOf(body->second) != "sum") {
    TermSubstitution substitution(ArgumentsOf(type));
    for (Constant field : ArgumentsOf(ArgumentsOf(body->second)[0]))
      fields.push_back(
          {HeadOf(field), substitution.Apply(ArgumentsOf(field)[0])});
  }
  if (fields.size() > kMostFlatFields) fields.clear();
  return fields;
}

void DebugTypes::DefineStruct(const std::string& name,
                              const std::vector<Field>& fields) {
  ShapeData shape;
  for (const Field& field : fields)
    shape.fields.push_back(LayoutOf(field.type));
  ObjectPlacement placement(Intern(std::move(shape)));
  // Words come before bytes, so C puts no padding between them.
  std::map<int, std::string> members;
  for (size_t i = 0; i < fields.size(); ++i) {
    std::string type = Spell(fields[i].type);
    members[placement.offsets[i]] = type + " " + NameOf(fields[i].name);
  }
  absl::StrAppend(&structs_, "struct ", name, " { dawn_header dawn_head;");
  for (const auto& [offset, member] : members)
    absl::StrAppend(&structs_, " ", member, ";");
  structs_ += " };\n";
}

std::string DebugTypes::Spell(Constant type) {
  std::string name = "dawn_type_" + KeyOf(type);
  if (!spelled_.insert(type).second) return name;
  Constant revealed = Revealed(type);
  std::vector<Field> fields = FieldsOf(revealed);
  Layout layout = LayoutOf(revealed);
  // gdb looks through the typedef of a result, so the struct has the name too.
  std::string held = layout == Layout::kRef       ? "struct " + name + "*"
                     : HeadOf(revealed) == "Bool" ? "_Bool"
                                                  : CType(layout);
  absl::StrAppend(&typedefs_, "typedef ", held, " ", name, ";\n");
  if (!fields.empty()) DefineStruct(name, fields);
  return name;
}

std::string DebugTypes::definitions() const {
  std::string text;
  for (const std::string& name : names_)
    absl::StrAppend(&text, "#undef ", name, "\n");
  return absl::StrCat(text, typedefs_, structs_);
}

std::string DebugTypes::Table() {
  for (const auto& [name, body] : bodies_)
    KeyOf(TypeTerm(Symbol("$declaration"), {TypeTerm(name, {}), body}));
  return absl::StrJoin(rows_, "\n") + '\0';
}

}  // namespace dawn
