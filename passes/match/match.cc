#include "passes/match/match.h"

#include "absl/container/flat_hash_map.h"
#include "ir-schema/std_table.h"
#include "passes/lib/os/process_main.h"
#include "passes/match/lower.h"

namespace dawn {
namespace {

CoreModule LowerModule(const Declarations& declarations,
                       const TypedModule& module, match::ModuleMarks* marks) {
  CoreModule output(module.module);
  Representation representation(declarations);
  absl::flat_hash_map<Symbol, Symbol> fallbacks;
  for (const TypedFunction& source : module.functions) {
    if (source.purpose == Purpose::kFallback)
      fallbacks[source.owner] = source.name;
  }
  for (const TypedFunction& source : module.functions) {
    NotePosition(source.location);
    Function& function =
        output.Add({source.name, source.role, source.title, source.location,
                    static_cast<int>(source.generics.types.size())});
    function.origin = {module.module, source.source_name,
                       BelongsToStd(module.module)};
    function.attributes.intrinsic = StdNamed(source.name);
    if (auto found = fallbacks.find(source.name); found != fallbacks.end())
      function.fallback = found->second;

    if (marks != nullptr) marks->Open(source);
    match::Context context{declarations, representation, output, source, marks};
    match::Body body(context, function);
    LambdaNode root(*source.lambda);
    LowerFunction(body, root.parameters, *root.body, root.result);
    function.instantiations = context.instantiations.all();
  }
  return output;
}

}  // namespace

CoreModule LowerToCore(const Declarations& declarations,
                       const TypedModule& module) {
  return LowerModule(declarations, module, nullptr);
}

CoreModule LowerToCoreWithMarks(const Declarations& declarations,
                                const TypedModule& module) {
  if (BelongsToStd(module.module)) return LowerToCore(declarations, module);
  match::ModuleMarks marks(declarations, module.module);
  CoreModule output = LowerModule(declarations, module, &marks);
  marks.Close(output);
  return output;
}

}  // namespace dawn
