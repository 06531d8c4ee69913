#include "passes/layout/layout.h"

#include <deque>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_join.h"
#include "passes/layout/tail_cycles.h"

namespace dawn {
namespace {

class Cloner {
 public:
  explicit Cloner(const CoreModule& generic) : generic_(generic) {}

  CoreModule Run() {
    Request(generic_.FindMain()->name, {});
    CoreModule concrete;
    for (; !requests_.empty(); requests_.pop_front()) {
      const Clone& clone = requests_.front();
      Function function = *clone.source;
      function.name = clone.name;
      if (!clone.arguments.empty()) function.origin.Add(Derivation::kClone);
      Specialize(function, clone.arguments);
      clones_[clone.source].push_back(concrete.Add(std::move(function)).name);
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
  };

  Symbol Request(Symbol function, const Layouts& arguments) {
    Symbol name =
        arguments.empty()
            ? function
            : Suffixed(function,
                       "<" +
                           absl::StrJoin(arguments, ",",
                                         [](std::string* out, Layout layout) {
                                           *out += Print(layout);
                                         }) +
                           ">");
    if (requested_.insert(name).second)
      requests_.push_back({name, generic_.Find(function), arguments});
    return name;
  }

  void Specialize(Function& function, const Layouts& arguments) {
    auto instantiate = [&](auto& layouts) {
      for (Layout& layout : layouts) layout = Instantiate(layout, arguments);
    };
    function.type_parameter_count = 0;
    function.result = Instantiate(function.result, arguments);
    instantiate(function.variables);
    for (Block& block : function.blocks) {
      for (Instruction& instruction : block.instructions) {
        instantiate(instruction.layouts);
        if (instruction.shape != nullptr && !arguments.empty()) {
          ShapeData shape = *instruction.shape;
          instantiate(shape.fields);
          instruction.shape = Intern(std::move(shape));
        }
        if (SubjectOf(instruction.op) != Subject::kFunction) continue;
        instruction.function =
            Request(instruction.function, instruction.layouts);
        instruction.layouts.clear();
        if (instruction.Is(Op::kCode))
          instruction = {.op = Op::kConstant,
                         .result = instruction.result,
                         .constant = CodeConstant(instruction.function),
                         .line = instruction.line};
      }
    }
  }

  const CoreModule& generic_;
  std::deque<Clone> requests_;
  absl::flat_hash_set<Symbol> requested_;
  absl::flat_hash_map<const Function*, std::vector<Symbol>> clones_;
};

}  // namespace

void CloneByLayout(CoreModule& program) { program = Cloner(program).Run(); }

}  // namespace dawn
