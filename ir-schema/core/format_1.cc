#include "ir-schema/core/format_1.h"

#include <memory>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "ir-schema/core.pb.h"
#include "ir-schema/core/core_codec.h"
#include "ir-schema/core/format_1_borrowing.h"
#include "ir-schema/core/linked_program.h"
#include "ir-schema/core/type_terms.h"
#include "ir-schema/stream/codec_support.h"

namespace dawn {
namespace {

// A name was `module.owner.name`, with a mark for each pass that derived it.
Origin OriginOf(Symbol function) {
  static constexpr std::pair<absl::string_view, Derivation> kMarks[] = {
      {"$lambda", Derivation::kLambda}, {"$entry", Derivation::kAdapter},
      {"<", Derivation::kClone},        {"$clone", Derivation::kClone},
      {"$piece", Derivation::kPiece},   {"$resume", Derivation::kTwin},
      {"$cycle", Derivation::kMerged}};
  absl::string_view whole = function.str();
  absl::string_view rest = whole.substr(whole.find('.') + 1);
  absl::string_view name = rest.substr(0, rest.find_first_of("$<", 1));
  Origin origin{absl::StrContains(whole, '.') ? ModuleOf(function) : Symbol(),
                Symbol(name.substr(name.rfind('.') + 1)),
                absl::StartsWith(whole, "std:")};
  for (auto [mark, derivation] : kMarks) {
    if (absl::StrContains(rest, mark)) origin.Add(derivation);
  }
  if (whole == "$tests") origin.Add(Derivation::kTestRunner);
  if (whole == "$kernel") origin.Add(Derivation::kKernelRecorder);
  return origin;
}

std::optional<Std> IntrinsicOf(absl::string_view name) {
  if (absl::StrContains(name, '$')) return std::nullopt;
  return StdNamed(Symbol(name.substr(0, name.find('<'))));
}

// A type was `<N>`, or `HEAD(ARGUMENTS!LABELS)`, and a long one was cut short.
Constant ParseType(absl::string_view& text) {
  auto take_until = [&](const char* stops) {
    absl::string_view taken = text.substr(0, text.find_first_of(stops));
    text.remove_prefix(taken.size());
    return taken;
  };
  if (absl::ConsumePrefix(&text, "<")) {
    int index = 0;
    bool is_number = absl::SimpleAtoi(take_until(">"), &index);
    absl::ConsumePrefix(&text, ">");
    return ParameterTerm(is_number ? index : 0);
  }
  std::string head(take_until("("));
  absl::ConsumePrefix(&text, "(");
  std::vector<Constant> arguments;
  while (!text.empty() && text[0] != '!' && text[0] != ')')
    arguments.push_back(ParseType(text));
  absl::StrAppend(&head, take_until(")"));
  absl::ConsumePrefix(&text, ")");
  return TypeTerm(Symbol(head), std::move(arguments));
}

// The callee and its types, with tabs between.
Instantiation ParseInstantiation(absl::string_view line) {
  constexpr size_t kLongestType = 1 << 14;
  std::vector<absl::string_view> parts = absl::StrSplit(line, '\t');
  Instantiation call{Symbol(parts[0])};
  for (absl::string_view type : std::span(parts).subspan(1)) {
    type = type.substr(0, kLongestType);
    call.types.push_back(ParseType(type));
  }
  return call;
}

// An undefined reference was a constant, which might be a field of another.
class FillerReplacer {
 public:
  void ReplaceIn(Function& function) {
    for (Block& block : function.blocks) {
      std::vector<Instruction> old = std::exchange(block.instructions, {});
      for (Instruction& instruction : old) {
        if (instruction.Is(Op::kConstant) && instruction.result != kNoVar &&
            HoldsFiller(instruction.constant))
          Expand(instruction, function, block);
        block.instructions.push_back(std::move(instruction));
      }
    }
  }

  // Only the optimiser looks into constants, and `own` would have to count what
  // is built in their place.
  bool looks_into_objects = false;

 private:
  bool HoldsFiller(Constant constant) {
    if (constant == filler_) return true;
    if (!looks_into_objects || constant->kind != ConstantKind::kObject)
      return false;
    if (auto known = holds_.find(constant); known != holds_.end())
      return known->second;
    bool holds = false;
    for (Constant field : constant->elements) holds |= HoldsFiller(field);
    return holds_[constant] = holds;
  }

  // Makes `load` an UNDEFINED or a CONSTRUCT, after the loads of its fields.
  void Expand(Instruction& load, Function& function, Block& block) {
    Constant constant = std::exchange(load.constant, nullptr);
    load.op = constant == filler_ ? Op::kUndefined : Op::kConstruct;
    if (constant != filler_) load.shape = constant->shape;
    for (Constant field : constant->elements) {
      Instruction part{.op = Op::kConstant,
                       .result = function.NewVar(field->layout),
                       .constant = field,
                       .line = load.line};
      if (HoldsFiller(field) && --budget_ > 0) Expand(part, function, block);
      load.arguments.push_back(part.result);
      block.instructions.push_back(std::move(part));
    }
  }

  Constant filler_ = FillerConstant(Layout::kRef);
  absl::flat_hash_map<Constant, bool> holds_;
  // Sharing can make a forged constant exponentially large.
  int budget_ = 1 << 20;
};

}  // namespace

absl::StatusOr<std::vector<Record>> MigrateCore(const Record& record,
                                                Stage stage) {
  proto::CoreModule in;
  RETURN_IF_ERROR(ParseMessage(record.payload, in));
  ASSIGN_OR_RETURN(std::unique_ptr<CoreDecoder> decoder,
                   CoreDecoder::Open(record));
  CoreModule module(decoder->module());
  RETURN_IF_ERROR(decoder->DecodeInto(module));
  for (Function& function : module.functions())
    function.origin = OriginOf(function.name);
  RETURN_IF_ERROR(VerifyForm(module, stage));

  FillerReplacer fillers;
  fillers.looks_into_objects = !HasPassed(stage, Stage::kResumable);
  for (int i = 0; i < in.functions_size(); ++i) {
    Function& function = module.functions()[i];
    function.attributes = {.is_cold = NeverReturns(function),
                           .intrinsic = IntrinsicOf(function.name.str())};
    for (const std::string& line : in.functions(i).instantiation_texts())
      function.instantiations.push_back(ParseInstantiation(line));
    if (Symbol fallback = Suffixed(function.name, "$fallback");
        module.Find(fallback) != nullptr)
      function.fallback = fallback;
    fillers.ReplaceIn(function);
  }
  if (!HasPassed(stage, Stage::kLink)) return std::vector{Encode(module)};
  DeclareWhatCannotFail(module);
  if (HasPassed(stage, Stage::kOwn)) DeclareBorrowing(module);
  return EncodeProgram(module);
}

}  // namespace dawn
