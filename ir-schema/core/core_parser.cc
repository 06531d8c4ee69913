#include <algorithm>
#include <bit>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "ir-schema/base/text_scanner.h"
#include "ir-schema/core/core.h"
#include "ir-schema/core/traced_line.h"

namespace dawn {
namespace {

constexpr int kMaxTypeParameters = 10000;
constexpr int kMaxLayoutDepth = 10000;
constexpr int kMaxConstantDepth = 500000;

// Numbers variables or blocks in the order in which they are defined. A name
// may be used before that.
template <typename Id>
class Namer {
 public:
  // A number for now, which `Final` replaces.
  Id Use(const std::string& name, int line) {
    auto [entry, is_new] = ids_.emplace(name, entries_.size());
    if (is_new) entries_.push_back({name, line});
    return static_cast<Id>(entry->second);
  }
  // False when it has been defined before.
  bool Define(Id id) {
    return std::exchange(entries_[id].number, defined_count_++) < 0;
  }
  Id Final(Id id) const { return static_cast<Id>(entries_[id].number); }

  absl::Status CheckDefined(absl::string_view prefix) const {
    for (const Entry& entry : entries_) {
      if (entry.number < 0)
        return Failure(entry.line, ": `", prefix, entry.name,
                       "` is not defined in this function");
    }
    return absl::OkStatus();
  }

 private:
  struct Entry {
    std::string name;
    int line;
    int number = -1;
  };

  absl::flat_hash_map<std::string, int> ids_;
  std::vector<Entry> entries_;
  int defined_count_ = 0;
};

class CoreParser {
 public:
  absl::StatusOr<std::vector<CoreModule>> Run(absl::string_view text) {
    bool in_interface = false;
    for (absl::string_view line :
         absl::StrSplit(absl::StripPrefix(text, "\xef\xbb\xbf"), '\n')) {
      ++line_number_;
      in_ = TextScanner(line);
      // An interface is shown for people, and no pass after `match` needs it.
      in_interface = in_interface ? absl::StartsWith(line, " ")
                                  : absl::StartsWith(line, "interface ");
      if (in_interface || in_.AtEnd()) continue;
      RETURN_IF_ERROR(ParseLine());
      if (!in_.AtEnd()) in_.FailExpected("the end of the line");
      if (!in_.error().empty()) return Failure(line_number_, ": ", in_.error());
    }
    RETURN_IF_ERROR(FinishFunction());
    Module();
    return std::move(modules_);
  }

 private:
  CoreModule& Module() {
    return modules_.empty() ? modules_.emplace_back() : modules_.back();
  }

  absl::Status ParseLine() {
    std::optional<Role> role;
    if (in_.AcceptWord("module")) {
      RETURN_IF_ERROR(FinishFunction());
      modules_.emplace_back(in_.AtEnd() ? Symbol() : Symbol(in_.Name()));
      shapes_.clear();
      shared_.clear();
    } else if (in_.AcceptWord("shape")) {
      ParseShape();
    } else if (in_.AcceptWord("shared")) {
      std::string name = in_.Word("a name such as `$0`");
      in_.Expect("=");
      Constant value = ParseConstant(Layout::kRef, 0);
      shared_[name] = value;
    } else if (role = AcceptEnum<Role>(); role || in_.At("fn ")) {
      RETURN_IF_ERROR(FinishFunction());
      ParseHeading(role.value_or(Role::kOrdinary));
    } else if (!function_) {
      in_.FailExpected("`module`, `shape`, `shared` or `fn`");
    } else {
      ParseInFunction(*function_);
    }
    return absl::OkStatus();
  }

  template <typename Enum>
  std::optional<Enum> AcceptEnum() {
    for (const EnumEntry& entry : EntriesOf<Enum>()) {
      if (in_.AcceptWord(entry.name)) return static_cast<Enum>(entry.number);
    }
    return std::nullopt;
  }

  Layout ParseValueLayout(int depth) {
    if (depth > kMaxLayoutDepth) in_.Fail("this layout is nested too deeply");
    std::vector<Layouts> variants;
    do {
      Layouts& fields = variants.emplace_back();
      for (bool more = !in_.At("|") && !in_.At("}"); more;
           more = in_.Accept(","))
        fields.push_back(ParseLayout(depth + 1));
    } while (in_.Accept("|"));
    in_.Expect("}");
    Layout layout = ValueOrReference(std::move(variants));
    if (!IsValue(layout)) in_.Fail("this layout is past the limits of a value");
    return layout;
  }

  Layout ParseLayout(int depth = 0) {
    if (in_.Accept("{")) return ParseValueLayout(depth);
    std::string word = in_.Word("a layout");
    for (Layout layout : {Layout::kRef, Layout::kInt, Layout::kFloat,
                          Layout::kByte, Layout::kCode}) {
      if (word == Print(layout)) return layout;
    }
    int index = 0;
    if (word.starts_with("T") && absl::SimpleAtoi(word.substr(1), &index) &&
        index >= 0 && index < kMaxTypeParameters)
      return ParameterLayout(index);
    in_.Fail(
        "`" + word +
        "` is no layout: write ref, int, float, byte, code, or such as T0 or "
        "{int,ref|}");
    return Layout::kRef;
  }

  Layouts ParseLayouts(absl::string_view open, absl::string_view close) {
    Layouts layouts;
    if (in_.Accept(open))
      in_.List(close, [&] { layouts.push_back(ParseLayout()); });
    return layouts;
  }

  void ParseShape() {
    std::string label = in_.Name();
    ShapeData shape{.name = Symbol(label.substr(0, label.find('\''))),
                    .fields = ParseLayouts("(", ")")};
    in_.Expect("tag");
    shape.tag = static_cast<int>(in_.Integer());
    shape.is_only = in_.AcceptWord("only");
    if (in_.AcceptWord("of")) shape.layout = ParseLayout();
    if (!IsVariant(Intern(shape)))
      in_.Fail("this shape is no variant of its layout");
    if (!shapes_.emplace(label, Intern(shape)).second)
      in_.Fail("this shape is defined twice");
  }

  Shape FindShape(const std::string& label) {
    if (auto found = shapes_.find(label); found != shapes_.end())
      return found->second;
    in_.Fail("no line above defines the shape `" + label + "`");
    return Intern(ShapeData());
  }

  Constant ParseScalar(Layout layout) {
    if (layout != Layout::kFloat) return ScalarConstant(layout, in_.Integer());
    std::string word = in_.Word("a number");
    uint64_t bits = 0;
    double number = 0;
    if (word.starts_with("0x") ? !absl::SimpleHexAtoi(word, &bits)
                               : !absl::SimpleAtod(word, &number))
      in_.Fail("`" + word + "` is no number");
    return ScalarConstant(layout, word.starts_with("0x")
                                      ? static_cast<int64_t>(bits)
                                      : std::bit_cast<int64_t>(number));
  }

  Constant ParseConstant(Layout layout, int depth) {
    if (depth > kMaxConstantDepth)
      in_.Fail("this constant is nested too deeply");
    if (in_.Accept("&")) return CodeConstant(Symbol(in_.Name()));
    if (!IsObject(layout) || in_.AtEnd())
      return ParseScalar(IsValue(layout) ? Layout::kRef : layout);
    std::vector<Constant> elements;
    if (in_.Accept("[")) {
      Layout element = Layout::kRef;
      for (Layout other :
           {Layout::kInt, Layout::kFloat, Layout::kByte, Layout::kCode}) {
        if (in_.Accept(Print(other) + ": ")) element = other;
      }
      if (in_.At("{")) {
        element = ParseLayout();
        in_.Expect(":");
      }
      in_.List("]",
               [&] { elements.push_back(ParseConstant(element, depth + 1)); });
      return ArrayConstant(std::move(elements));
    }
    bool is_quoted = in_.At("\"");
    std::string name = in_.Name();
    if (!in_.Accept("(")) {
      if (!is_quoted && shared_.contains(name)) return shared_[name];
      if (!is_quoted)
        in_.Fail("`" + name + "` is no constant with the layout ref");
      return TextConstant(Symbol(name));
    }
    Shape shape = FindShape(name);
    in_.List(")", [&] {
      elements.push_back(ParseConstant(elements.size() < shape->fields.size()
                                           ? shape->fields[elements.size()]
                                           : Layout::kInt,
                                       depth + 1));
    });
    if (std::ranges::equal(shape->fields, elements, {}, {},
                           &ConstantData::layout))
      return ObjectConstant(shape, std::move(elements));
    in_.Fail(elements.size() == shape->fields.size()
                 ? absl::StrCat("a field of `", name, "` has the wrong layout")
                 : absl::StrCat("`", name, "` has ", shape->fields.size(),
                                " fields"));
    return IntConstant(0);
  }

  std::string ParseVariableName() {
    in_.Expect("%");
    return in_.Word("a variable's name");
  }

  Var ParseDefinition(Function& function) {
    std::string name = ParseVariableName();
    Var id = variables_.Use(name, line_number_);
    if (!variables_.Define(id)) in_.Fail("`%" + name + "` is defined twice");
    in_.Expect(":");
    Var var = function.NewVar(ParseLayout());
    if (!name.empty() && !absl::ascii_isdigit(name[0]))
      function.names.emplace_back(var, Symbol(name.substr(0, name.find('.'))));
    return var;
  }

  void ParseBlock(Function& function, const std::string& label) {
    if (!blocks_.Define(blocks_.Use(label, line_number_)))
      in_.Fail("`" + label + "` is defined twice");
    Block& block = function.blocks.emplace_back();
    if (in_.Accept("("))
      in_.List(")", [&] {
        bool is_borrowed = in_.AcceptWord("borrowed");
        Var parameter = ParseDefinition(function);
        if (is_borrowed && function.blocks.size() == 1)
          function.borrowed.push_back(
              static_cast<int>(block.parameters.size()));
        if (is_borrowed && function.blocks.size() > 1)
          function.borrowed_in_blocks.push_back(parameter);
        block.parameters.push_back(parameter);
      });
  }

  void ParseHeading(Role role) {
    Function& function = function_.emplace(Function{.role = role});
    heading_line_ = line_number_;
    if (role == Role::kTest) function.title = in_.QuotedText();
    in_.Expect("fn");
    function.name = Symbol(in_.Name());
    if (Module().Find(function.name) != nullptr)
      in_.Fail("this function is defined twice");
    function.type_parameter_count =
        static_cast<int>(ParseLayouts("<", ">").size());
    ParseBlock(function, "b0");
    in_.Expect("->");
    function.result = ParseLayout();
    if (in_.Accept("@")) {
      function.location.path = in_.QuotedText();
      for (int* number : {&function.location.line, &function.location.column}) {
        in_.Expect(":");
        *number = ParseLineNumber();
      }
    }
    source_line_ = function.location.line;
  }

  void ParseOrigin(Origin& origin) {
    origin.module = Symbol(in_.Name());
    origin.name = Symbol(in_.Name());
    origin.in_std = in_.AcceptWord("std");
    while (std::optional<Derivation> derivation = AcceptEnum<Derivation>())
      origin.Add(*derivation);
  }

  void ParseAttribute(Attributes& attributes) {
    if (in_.AcceptWord("cold")) {
      attributes.is_cold = true;
    } else if (in_.AcceptWord("cannot_fail")) {
      attributes.cannot_fail = true;
    } else if (in_.AcceptWord("part")) {
      attributes.is_part = true;
    } else if (in_.AcceptWord("parts_guard")) {
      attributes.parts_guard = true;
    } else if (in_.AcceptWord("parts_suspend")) {
      attributes.parts_suspend = true;
    } else if (in_.AcceptWord("intrinsic")) {
      std::string key = in_.Word("a key of std's table");
      attributes.intrinsic = StdWithKey(key);
      if (!attributes.intrinsic)
        in_.Fail("`" + key + "` is no key of std's table");
    } else {
      in_.FailExpected("`cold`, `cannot_fail` or `intrinsic`");
    }
  }

  // The space tells these from labels.
  bool AcceptFact(Function& function) {
    if (in_.Accept("from ")) {
      ParseOrigin(function.origin);
    } else if (in_.Accept("is ")) {
      do {
        ParseAttribute(function.attributes);
      } while (in_.Accept(","));
    } else if (in_.Accept("fallback ")) {
      function.fallback = Symbol(in_.Name());
    } else if (in_.Accept("instantiates ")) {
      Instantiation call{Symbol(in_.Name())};
      while (!in_.AtEnd()) call.types.push_back(ParseConstant(Layout::kRef, 0));
      function.instantiations.push_back(std::move(call));
    } else {
      return false;
    }
    return true;
  }

  void ParseInFunction(Function& function) {
    if (AcceptFact(function)) return;
    Instruction instruction;
    if (in_.At("%")) {
      instruction.result = ParseDefinition(function);
      in_.Expect("=");
    }
    if (std::optional<Op> op = AcceptEnum<Op>()) {
      instruction.op = *op;
      ParseSubject(function, instruction);
      ParseOperands(instruction);
      return function.blocks.back().instructions.push_back(
          std::move(instruction));
    }
    if (instruction.result != kNoVar) return in_.FailExpected("an operation");
    std::string label = in_.Word("an instruction or a label");
    ParseBlock(function, label);
    if (!in_.Accept(":"))
      in_.Fail("`" + label + "` is no operation, and a label ends with `:`");
  }

  void ParseSubject(const Function& function, Instruction& instruction) {
    Subject subject = SubjectOf(instruction.op);
    if (subject == Subject::kFunction || subject == Subject::kForeign)
      instruction.function = Symbol(in_.Name());
    if (subject == Subject::kShape) instruction.shape = FindShape(in_.Name());
    if (subject == Subject::kConstant)
      instruction.constant = ParseConstant(
          instruction.result == kNoVar ? Layout::kRef
                                       : function.variables[instruction.result],
          0);
    if (subject != Subject::kPrimitive) return;
    std::string name = in_.Name();
    const PrimitiveInfo* primitive = FindPrimitive(name);
    if (primitive == nullptr) return in_.Fail("`" + name + "` is no primitive");
    instruction.primitive = primitive->primitive;
  }

  void ParseOperands(Instruction& instruction) {
    instruction.layouts = ParseLayouts("<", ">");
    if (in_.Accept("("))
      in_.List(")", [&] {
        instruction.arguments.push_back(
            variables_.Use(ParseVariableName(), line_number_));
      });
    if (in_.Accept("["))
      in_.List("]", [&] { instruction.numbers.push_back(in_.Integer()); });
    for (bool more = in_.Accept("->"); more; more = in_.Accept(","))
      instruction.targets.push_back(
          blocks_.Use(in_.Word("a label"), line_number_));
    if (in_.Accept("@")) source_line_ = ParseSourceLine();
    instruction.line = source_line_;
  }

  int ParseLineNumber() {
    int64_t line = in_.Integer();
    if (line >= 0 && line <= INT32_MAX) return static_cast<int>(line);
    in_.Fail("this is no line's number");
    return 0;
  }

  int ParseSourceLine() {
    if (!in_.AcceptWord("in")) return ParseLineNumber();
    TracedLine traced{Symbol(in_.Name()), Symbol(in_.QuotedText())};
    in_.Expect(":");
    traced.line = ParseLineNumber();
    if (in_.Accept("@")) traced.call = ParseSourceLine();
    return Intern(traced);
  }

  absl::Status FinishFunction() {
    if (!function_) return absl::OkStatus();
    RETURN_IF_ERROR(variables_.CheckDefined("%"));
    RETURN_IF_ERROR(blocks_.CheckDefined(""));
    for (Block& block : function_->blocks) {
      if (block.instructions.empty())
        return Failure(heading_line_, ": a block of this function is empty");
      for (Instruction& instruction : block.instructions) {
        for (Var& argument : instruction.arguments)
          argument = variables_.Final(argument);
        for (BlockId& target : instruction.targets)
          target = blocks_.Final(target);
      }
    }
    Module().Add(*std::move(function_));
    function_.reset();
    variables_ = {};
    blocks_ = {};
    return absl::OkStatus();
  }

  TextScanner in_;
  int line_number_ = 0;
  std::vector<CoreModule> modules_;
  absl::flat_hash_map<std::string, Shape> shapes_;
  absl::flat_hash_map<std::string, Constant> shared_;

  std::optional<Function> function_;
  int heading_line_ = 0;
  Namer<Var> variables_;
  Namer<BlockId> blocks_;
  int source_line_ = 0;
};

}  // namespace

absl::StatusOr<std::vector<CoreModule>> ParseCore(absl::string_view text) {
  return CoreParser().Run(text);
}

}  // namespace dawn
