#include "passes/link/part.h"

#include <utility>

namespace dawn {

PartLinker::PartLinker(Part part) : part_(std::move(part)) {
  for (Symbol name : part_.imports) slots_[name] = {Access::kCall, name};
  for (auto [function, slot] : part_.keeps)
    slots_[function] = {Access::kKeep, slot};
  for (auto [function, slot] : part_.fetches)
    slots_[function] = {Access::kFetch, slot};
}

// A function crosses as a value, so every pass knows how it is called, and that
// it may do anything.
void PartLinker::AddExports(CoreBuilder& main) const {
  Attributes& attributes = main.function().attributes;
  attributes.is_part = true;
  attributes.parts_guard = part_.parts_guard;
  attributes.parts_suspend = part_.parts_suspend;
  for (Symbol name : part_.exports) {
    Var value =
        main.Define(Layout::kRef, {.op = Op::kLambda, .function = name});
    main.Define(Layout::kByte,
                {.op = Op::kExport, .arguments = {value}, .function = name});
  }
}

void PartLinker::Redirect(Function& function) const {
  auto found = slots_.find(function.name);
  if (found == slots_.end()) return;
  auto [access, slot] = found->second;
  // It keeps no line, so that an edit of the other part leaves this one as it
  // is.
  Function stand_in{.name = function.name,
                    .type_parameter_count = function.type_parameter_count,
                    .result = function.result,
                    .origin = {.name = function.name}};
  CoreBuilder build(stand_in);
  Vars arguments;
  for (Var parameter : function.parameters())
    arguments.push_back(
        build.AddParameter(kEntryBlock, function.variables[parameter]));
  if (access == Access::kKeep && !arguments.empty()) {
    Var boxed =
        build.Prim(Primitive::kBox, {arguments[0]}, {stand_in.variables[0]});
    build.Return(build.Define(
        Layout::kByte,
        {.op = Op::kExport, .arguments = {boxed}, .function = slot}));
  } else {
    Var held =
        build.Define(Layout::kRef, {.op = Op::kImport, .function = slot});
    arguments.insert(arguments.begin(), held);
    build.Return(
        access == Access::kCall
            ? build.Define(function.result,
                           {.op = Op::kApply, .arguments = arguments})
            : build.Prim(Primitive::kUnbox, {held}, {function.result}));
  }
  function = std::move(stand_in);
}

}  // namespace dawn
