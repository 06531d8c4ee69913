#include "passes/layout/layout.h"

#include <algorithm>
#include <deque>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "passes/layout/box_values.h"
#include "passes/layout/marked_types.h"
#include "passes/layout/tail_cycles.h"
#include "passes/lib/core/instantiate.h"
#include "passes/lib/marks/marks.h"

namespace dawn {
namespace {

// Functions that call themselves at ever larger values could ask for many
// thousands of clones before the limits on a value stop them.
constexpr int kMaxRecursiveClones = 500;
constexpr size_t kLongestLayoutName = 40;
// The same goes for a debugger's types, which are unknown past these.
constexpr size_t kMostClonesForTypes = 200;
constexpr int kDeepestTypes = 16;

void AppendName(std::string* out, Layout layout) {
  std::string text = Print(layout);
  *out += text.size() <= kLongestLayoutName
              ? text
              : absl::StrCat("{", absl::Hex(DigestOf(layout)), "}");
}

class Cloner {
 public:
  explicit Cloner(const CoreModule& generic)
      : generic_(generic), has_marks_(HasMarks(generic)) {}

  // Nothing, if there would be too many clones for values.
  std::optional<CoreModule> Run() {
    const Function& main = *generic_.FindMain();
    Request(main.name, {}, nullptr, nullptr);
    CoreModule concrete;
    for (size_t i = 0; i < requests_.size(); ++i) {
      // Parts must agree, so `partition` leaves a program whole that may need
      // this.
      if (recursive_clones_ > kMaxRecursiveClones && !main.attributes.is_part)
        return std::nullopt;
      const Clone& clone = requests_[i];
      clones_[clone.source].push_back(concrete.Add(Make(clone)).name);
    }
    for (const Function& source : generic_.functions()) {
      if (auto found = clones_.find(&source); found != clones_.end())
        MergeTailCycles(found->second, concrete);
    }
    return concrete;
  }

 private:
  struct Clone {
    Symbol name;
    const Function* source;
    Layouts arguments;
    // As for `InstantiateMarks`.
    Constant types;
    // The clone that asked for it, if that is of a generic function too.
    const Clone* asker;
  };

  static bool IsRecursive(const Clone& clone) {
    const Clone* above = clone.asker;
    while (above != nullptr && above->source != clone.source)
      above = above->asker;
    return above != nullptr;
  }

  Symbol Request(Symbol function, const Layouts& arguments, Constant types,
                 const Clone* asker) {
    if (types != nullptr && !names_.contains({function, arguments, types}) &&
        (types->depth > kDeepestTypes ||
         typed_clones_[function] == kMostClonesForTypes))
      types = nullptr;
    auto [entry, is_new] =
        names_.try_emplace({function, arguments, types}, function);
    if (!is_new) return entry->second;
    if (!arguments.empty())
      entry->second = Suffixed(
          function, "<" + absl::StrJoin(arguments, ",", AppendName) + ">");
    if (types != nullptr)
      entry->second = Suffixed(
          entry->second, absl::StrCat("$types", ++typed_clones_[function]));
    requests_.push_back(
        {entry->second, generic_.Find(function), arguments, types, asker});
    if (std::ranges::any_of(arguments, IsValue) &&
        IsRecursive(requests_.back()))
      ++recursive_clones_;
    return entry->second;
  }

  // `noted` is what the last mark of type arguments said, until a call takes
  // it.
  Constant TypesFor(const Instruction& call, const Clone& caller,
                    Constant& noted) const {
    const Origin& callee = generic_.Find(call.function)->origin;
    if (callee.name == kMarkFunction) return nullptr;
    // A lambda has the type parameters of the function around it.
    return callee.Has(Derivation::kLambda) ? caller.types
                                           : std::exchange(noted, nullptr);
  }

  Function Make(const Clone& clone) {
    Function function = *clone.source;
    function.name = clone.name;
    if (!clone.arguments.empty()) function.origin.Add(Derivation::kClone);
    Instantiate(function, clone.arguments);
    if (has_marks_) InstantiateMarks(function, clone.types, clone.arguments);
    Constant noted = nullptr;
    for (Block& block : function.blocks) {
      for (Instruction& instruction : block.instructions) {
        if (std::optional<Mark> mark =
                has_marks_ ? MarkLoadedBy(instruction) : std::nullopt;
            mark && mark->kind == MarkKind::kTypeArguments)
          noted = mark->type;
        if (SubjectOf(instruction.op) != Subject::kFunction) continue;
        instruction.function =
            Request(instruction.function, instruction.layouts,
                    has_marks_ ? TypesFor(instruction, clone, noted) : nullptr,
                    clone.arguments.empty() ? nullptr : &clone);
        instruction.layouts.clear();
        if (instruction.Is(Op::kCode))
          instruction = {.op = Op::kConstant,
                         .result = instruction.result,
                         .constant = CodeConstant(instruction.function),
                         .line = instruction.line};
      }
    }
    return function;
  }

  const CoreModule& generic_;
  bool has_marks_;
  std::deque<Clone> requests_;
  absl::flat_hash_map<std::tuple<Symbol, Layouts, Constant>, Symbol> names_;
  absl::flat_hash_map<Symbol, size_t> typed_clones_;
  absl::flat_hash_map<const Function*, std::vector<Symbol>> clones_;
  int recursive_clones_ = 0;
};

}  // namespace

void CloneByLayout(CoreModule& program, bool keeps_values) {
  // A debugger reads every record as an object.
  if (!keeps_values || HasMarks(program)) BoxValues(program);
  std::optional<CoreModule> concrete = Cloner(program).Run();
  if (!concrete) return CloneByLayout(program, false);
  program = *std::move(concrete);
}

}  // namespace dawn
