#include "passes/emit-jvm/java_steps.h"

#include "absl/strings/match.h"
#include "ir-schema/core/traced_line.h"
#include "passes/emit-jvm/primitives.h"
#include "passes/emit-jvm/shared_cells.h"

namespace dawn {
namespace {

constexpr char kHandleClass[] = "java/lang/invoke/MethodHandle";

// Whether some argument of a call stays an Object, for want of a class that it
// may be cast to.
bool NeedsHandle(const JavaStep& step) {
  if (step.form == JavaStep::kAdapter || step.declared.empty()) return false;
  for (size_t i = 0; i < step.signature.parameters.size(); ++i) {
    if (step.signature.parameters[i] == kJavaObject &&
        step.declared[0].parameters[i] != kJavaObject)
      return true;
  }
  return false;
}

void PushHandle(const JavaStep& step, Assembler& code) {
  JavaStep declared{step.form, step.owner, step.name, step.declared[0]};
  code.PushByteString(declared.Text().str());
  code.Invoke(kInvokeStatic, "dawn/rt/Handles", "of",
              {{kJavaString}, JavaTypeOf(kHandleClass)});
}

void InvokeHandle(JavaSignature operands, Assembler& code) {
  if (IsJavaReference(operands.result)) operands.result = kJavaObject;
  code.Invoke(kInvokeVirtual, kHandleClass, "invoke", operands);
}

// `built` is the class of the object that the step makes, if it makes one.
void Take(const JavaStep& step, const std::string& built, Assembler& code) {
  JavaSignature declared = step.Declared()[0];
  switch (step.form) {
    case JavaStep::kStatic:
    case JavaStep::kInterfaceStatic:
      return code.Invoke(kInvokeStatic, step.owner, step.name, declared,
                         step.form == JavaStep::kInterfaceStatic);
    case JavaStep::kVirtual:
      return code.Invoke(kInvokeVirtual, step.owner, step.name, declared);
    case JavaStep::kInterface:
      return code.Invoke(kInvokeInterface, step.owner, step.name, declared,
                         true);
    case JavaStep::kNew:
      return code.Invoke(kInvokeSpecial, built, "<init>",
                         {declared.parameters, "V"});
    case JavaStep::kAdapter:
      return code.Invoke(kInvokeSpecial, built, "<init>", {{kJavaObject}, "V"});
    case JavaStep::kField:
      return code.Field(kGetStatic, step.owner, step.name, declared.result);
    case JavaStep::kNewArray:
      return code.NewArray(declared.result.substr(1));
    case JavaStep::kStore:
      return code.StoreElement(declared.result.substr(1));
    case JavaStep::kCast:
      return;
  }
}

bool RunsForeignCode(const JavaStep& step) {
  return step.form <= JavaStep::kField &&
         !absl::StartsWith(step.owner, "dawn/rt/");
}

}  // namespace

bool CallsJava(const CoreModule& program) {
  for (const Function& function : program.functions()) {
    for (const Block& block : function.blocks) {
      for (const Instruction& instruction : block.instructions) {
        if (instruction.Is(Op::kJava)) return true;
      }
    }
  }
  return false;
}

bool IsCalledBack(const CoreModule& program) {
  for (const Function& function : program.functions()) {
    for (const Block& block : function.blocks) {
      for (const Instruction& instruction : block.instructions) {
        if (instruction.Is(Op::kJava) &&
            JavaStep::Parse(instruction.function).value().form ==
                JavaStep::kAdapter)
          return true;
      }
    }
  }
  return false;
}

std::string EmitJavaStep(const Instruction& instruction,
                         absl::FunctionRef<void(size_t)> push, Linkage& linkage,
                         Assembler& code) {
  JavaStep step = JavaStep::Parse(instruction.function).value();
  JavaSignature operands = step.Operands();
  std::string built =
      step.form == JavaStep::kAdapter ? linkage.AdapterFor(step) : step.owner;
  if (NeedsHandle(step)) {
    PushHandle(step, code);
  } else if (step.form == JavaStep::kNew || step.form == JavaStep::kAdapter) {
    code.New(built);
  }
  for (size_t i = 0; i < instruction.arguments.size(); ++i) {
    push(i);
    if (instruction.line != 0) code.SetLine(PlainLine(instruction.line));
    ConvertToJava(operands.parameters[i], code);
    if (step.form == JavaStep::kStore && i == 0) code.Op(kDup, 1);
  }
  if (instruction.line != 0) code.SetLine(PlainLine(instruction.line));
  if (linkage.shares_cells() && RunsForeignCode(step)) EmitCrossing(code);
  if (NeedsHandle(step)) {
    InvokeHandle(operands, code);
  } else {
    Take(step, built, code);
  }
  ConvertFromJava(operands.result, code);
  return operands.result;
}

}  // namespace dawn
