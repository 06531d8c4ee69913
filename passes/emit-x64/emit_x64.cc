#include "passes/emit-x64/emit_x64.h"

#include <cstddef>

#include "passes/emit-x64/function_writer.h"
#include "passes/lib/native/represent.h"

namespace dawn {
namespace {

dawn_part_role RoleOf(const Function& main) {
  if (main.origin.Has(Derivation::kExporter)) return DAWN_PART_EXPORTS;
  return main.origin.Has(Derivation::kTestRunner) ? DAWN_PART_TESTS
                                                  : DAWN_PART_STARTS;
}

void DescribePart(const Function& main, Code& code) {
  ObjectFile& file = code.file();
  size_t part = file.Reserve(Section::kParts, sizeof(dawn_part));
  file.Point(Section::kParts, part + offsetof(dawn_part, code),
             Address::In(Section::kText, 0));
  file.Point(Section::kParts, part + offsetof(dawn_part, run),
             Address::In(Section::kText, code.OffsetOf(main.name)));
  file.BytesOf(Section::kParts)[part + offsetof(dawn_part, role)] =
      static_cast<char>(RoleOf(main));
  code.call_sites().Write(part, file);
}

}  // namespace

std::string EmitObject(CoreModule& program, Stage stage) {
  Code code;
  for (Function& function : program.functions()) {
    if (!HasPassed(stage, Stage::kRepresent)) Represent(function);
    WriteFunction(function, code);
    // The next function can then use its memory, which is still in the cache.
    function.blocks = std::vector<Block>();
  }
  const Function& main = *program.FindMain();
  if (RoleOf(main) != DAWN_PART_EXPORTS) {
    code.file().DefineGlobal("main", Section::kText, code.assembler().offset());
    code.Transfer(x86::Inst::kIdJmp, "dawn_start_linked");
  }
  code.Finish();
  DescribePart(main, code);
  return code.file().Write();
}

}  // namespace dawn
