#include "passes/emit-jvm/part_classes.h"

#include "absl/strings/str_cat.h"

namespace dawn {
namespace {

// Every part that needs it writes the same.
std::string InterfaceOf(const Dispatcher& dispatcher) {
  return absl::StrCat("dawn/code/Callable",
                      absl::Hex(StableHash(dispatcher.call.Descriptor())));
}

// `label` is the local that holds it, and the arguments follow.
void CallOwn(const Linkage& linkage, const Dispatcher& dispatcher, int label,
             Assembler& code) {
  code.Load(label);
  code.PushInt((1 << kLabelIndexBits) - 1);
  code.Op(kIand, -1);
  code.LoadParameters(label + 1);
  code.Invoke(kInvokeStatic, SwitchClassOf(linkage, dispatcher), "call",
              dispatcher.call);
  code.Return(dispatcher.call.result);
}

// Calls a label of this part directly, and any other through its part's object.
ArtifactFile RouterClass(const Linkage& linkage, const Dispatcher& dispatcher) {
  ClassFile file(dispatcher.class_name);
  Assembler code(file, ClassFile::kStatic, "call", dispatcher.call);
  Assembler::Label own = code.NewLabel();
  code.Load(0);
  code.Invoke(kInvokeStatic, kPartClass, "numberOf", {{"I"}, "I"});
  code.PushInt(linkage.part());
  code.Jump(kIfIcmpeq, own);
  code.Load(0);
  code.Invoke(kInvokeStatic, kPartClass, "of", {{"I"}, kJavaObject});
  code.LoadParameters();
  code.Invoke(kInvokeInterface, InterfaceOf(dispatcher), "call",
              dispatcher.call, true);
  code.Return(dispatcher.call.result);
  code.Bind(own);
  CallOwn(linkage, dispatcher, 0, code);
  code.Finish();
  return file.Finish();
}

ArtifactFile PartClass(const Linkage& linkage) {
  std::vector<const Dispatcher*> served;
  std::vector<std::string> interfaces;
  for (const auto& [descriptor, dispatcher] : linkage.dispatchers()) {
    if (dispatcher.functions.empty()) continue;
    served.push_back(&dispatcher);
    interfaces.push_back(InterfaceOf(dispatcher));
  }
  ClassFile file(linkage.OwnClass("Part"), kPartClass, interfaces);
  Assembler constructor(file, ClassFile::kPublic, "<init>", {{}, "V"});
  constructor.Load(0);
  constructor.Invoke(kInvokeSpecial, kPartClass, "<init>", {{}, "V"});
  if (!StartsProgram(linkage.program())) {
    const Function& exporter = *linkage.program().FindMain();
    const MethodName& method = linkage.MethodOf(exporter.name);
    constructor.Invoke(kInvokeStatic, method.owner, method.name,
                       linkage.SignatureOf(exporter));
  }
  constructor.Return("V");
  constructor.Finish();
  for (const Dispatcher* dispatcher : served) {
    Assembler code(file, ClassFile::kPublic, "call", dispatcher->call);
    CallOwn(linkage, *dispatcher, 1, code);
    code.Finish();
  }
  return file.Finish();
}

}  // namespace

std::string SwitchClassOf(const Linkage& linkage,
                          const Dispatcher& dispatcher) {
  return dispatcher.class_name + (linkage.part() == 0 ? "" : "$own");
}

void AppendPartClasses(Linkage& linkage, std::vector<ArtifactFile>& files) {
  files.push_back(PartClass(linkage));
  for (const auto& [descriptor, dispatcher] : linkage.dispatchers()) {
    ClassFile callable(InterfaceOf(dispatcher));
    callable.AddAbstractMethod("call", dispatcher.call.Descriptor());
    files.push_back(callable.Finish());
    files.push_back(RouterClass(linkage, dispatcher));
  }
  // One class of results serves all parts, so each writes it with every field.
  for (Layout layout :
       {Layout::kInt, Layout::kFloat, Layout::kByte, Layout::kCode}) {
    for (int part = 0; part < kMaxScalarParts; ++part)
      linkage.SlotAt(layout, part);
  }
}

std::string EmitSlotAccess(const Instruction& access, Assembler& code) {
  code.PushByteString(access.function.str());
  JavaSignature signature =
      access.Is(Op::kImport) ? JavaSignature{{kJavaString}, kJavaObject}
                             : JavaSignature{{kJavaObject, kJavaString}, "V"};
  code.Invoke(kInvokeStatic, kPartClass,
              access.Is(Op::kImport) ? "take" : "give", signature);
  return signature.result;
}

}  // namespace dawn
