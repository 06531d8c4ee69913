#include "passes/emit-jvm/support_classes.h"

#include <span>

#include "absl/strings/str_cat.h"
#include "passes/emit-jvm/assembler.h"
#include "passes/emit-jvm/java_steps.h"
#include "passes/emit-jvm/part_classes.h"
#include "passes/emit-jvm/primitives.h"
#include "passes/emit-jvm/row_classes.h"
#include "passes/emit-jvm/shared_cells.h"
#include "passes/lib/core/call_graph.h"

namespace dawn {
namespace {

constexpr int kPublicStatic = ClassFile::kPublic | ClassFile::kStatic;

ArtifactFile ClassOfObjects(const std::string& name, const ObjectClass& plan) {
  const Layouts& fields = plan.fields;
  ClassFile file(name, plan.superclass);
  JavaSignature signature = Linkage::ConstructorOf(fields);
  Assembler constructor(file, 0, "<init>", signature);
  constructor.Load(0);
  constructor.Load(1);
  constructor.Invoke(kInvokeSpecial, plan.superclass, "<init>", {{"I"}, "V"});
  Assembler read(file, ClassFile::kPublic, "read",
                 {{"I", JavaTypeOf(kReaderClass)}, JavaTypeOf(kObjClass)});
  read.New(name);
  read.Load(1);
  for (int i = 0; i < fields.size(); ++i) {
    file.AddField(ClassFile::kFinal, Linkage::FieldName(i),
                  FieldType(fields[i]));
    constructor.Load(0);
    constructor.Load(2 + i);
    constructor.Field(kPutField, name, Linkage::FieldName(i),
                      FieldType(fields[i]));
    read.Load(2);
    read.Invoke(kInvokeVirtual, kReaderClass, "next" + MethodSuffix(fields[i]),
                {{}, JvmType(fields[i])});
  }
  constructor.Return("V");
  constructor.Finish();
  read.Invoke(kInvokeSpecial, name, "<init>", signature);
  read.Return(kJavaObject);
  read.Finish();
  return file.Finish();
}

// Writes the class whose `call` chooses among the labels from `first` to `end`.
// Too many for one method are shared among further classes.
void AppendDispatcher(const Linkage& linkage, const Dispatcher& dispatcher,
                      const std::string& name, int first, int end,
                      std::vector<ArtifactFile>& files) {
  const int most_cases =
      7000 / (8 + 2 * static_cast<int>(dispatcher.call.parameters.size()));
  int stride = 1;
  while ((end - first) / stride > most_cases) stride *= most_cases;
  ClassFile file(name);
  Assembler code(file, ClassFile::kStatic, "call", dispatcher.call);
  Assembler::Cases cases;
  for (int label = first; label < end; label += stride)
    cases.emplace_back(label / stride, code.NewLabel());
  Assembler::Label otherwise = code.NewLabel();
  code.Load(0);
  if (stride > 1) {
    code.PushInt(stride);
    code.Op(kIdiv, -1);
  }
  code.Switch(cases, otherwise);
  for (auto [key, target] : cases) {
    code.Bind(target);
    code.LoadParameters(stride > 1 ? 0 : 1);
    if (stride > 1) {
      std::string part = absl::StrCat(name, "$", key);
      AppendDispatcher(linkage, dispatcher, part, key * stride,
                       std::min(end, (key + 1) * stride), files);
      code.Invoke(kInvokeStatic, part, "call", dispatcher.call);
    } else {
      const MethodName& method =
          linkage.MethodOf(dispatcher.functions[key]->name);
      code.Invoke(kInvokeStatic, method.owner, method.name,
                  linkage.SignatureOf(*dispatcher.functions[key]));
    }
    code.Return(dispatcher.call.result);
  }
  code.Bind(otherwise);
  // HotSpot inlines no larger method. It would take seconds to inline many
  // closures into each other, for no gain, as their callers share one profile.
  constexpr int kLargestInlined = 325;
  constexpr size_t kMostInlinedCases = 4;
  for (int i = 0; cases.size() > kMostInlinedCases && i < kLargestInlined; ++i)
    code.Op(kNop, 0);
  code.Invoke(kInvokeStatic, kFailuresClass, "unreachable", {{}, kThrowable});
  code.Op(kAthrow, -1);
  code.Finish();
  files.push_back(file.Finish());
}

void CallSuperConstructor(Assembler& code, const std::string& superclass) {
  code.Load(0);
  code.Invoke(kInvokeSpecial, superclass, "<init>", {{}, "V"});
}

void AddCallbackMethod(Linkage& linkage, const JavaStep& step,
                       const JavaSignature& declared, ClassFile& file) {
  Assembler code(file, ClassFile::kPublic, step.name, declared);
  if (linkage.shares_cells()) EmitCrossing(code);
  for (bool is_label : {true, false}) {
    code.Load(0);
    code.Field(kGetField, file.name(), "closure", JavaTypeOf(kObjClass));
    if (is_label) code.Field(kGetField, kObjClass, "tag", "I");
  }
  JavaSignature callee{{kJavaObject},
                       JvmType(LayoutOfJava(step.signature.result))};
  for (const std::string& type : step.signature.parameters) {
    code.Load(static_cast<int>(callee.parameters.size()));
    ConvertFromJava(type, code);
    callee.parameters.push_back(JvmType(LayoutOfJava(type)));
  }
  // The closure has its handlers already, and never reads this pack of them.
  code.PushDefault(callee.parameters.emplace_back(kJavaObject));
  const Dispatcher& dispatcher = linkage.DispatcherFor(callee);
  code.Invoke(kInvokeStatic, dispatcher.class_name, "call", dispatcher.call);
  code.Invoke(kInvokeStatic, "dawn/rt/Suspension", "refuseInCallback",
              {{}, "V"});
  if (linkage.shares_cells()) EmitCrossing(code);
  ConvertToJava(step.signature.result, code);
  code.Return(step.signature.result);
  code.Finish();
}

ArtifactFile AdapterClass(Linkage& linkage, const JavaStep& step,
                          const std::string& name) {
  ClassFile file(name, kObjectClass, {step.owner});
  file.AddField(ClassFile::kFinal, "closure", JavaTypeOf(kObjClass));
  Assembler constructor(file, 0, "<init>", {{kJavaObject}, "V"});
  CallSuperConstructor(constructor, kObjectClass);
  constructor.LoadParameters();
  constructor.Cast(kObjClass);
  constructor.Field(kPutField, name, "closure", JavaTypeOf(kObjClass));
  constructor.Return("V");
  constructor.Finish();

  for (const JavaSignature& declared : step.Declared())
    AddCallbackMethod(linkage, step, declared, file);
  return file.Finish();
}

ArtifactFile MainClass(const Linkage& linkage) {
  constexpr char kProgramClass[] = "dawn/rt/Program";
  const std::string arguments = absl::StrCat("[", kJavaString);
  ClassFile file(kMainClass, kProgramClass);
  Assembler constructor(file, 0, "<init>", {{}, "V"});
  CallSuperConstructor(constructor, kProgramClass);
  constructor.Return("V");
  constructor.Finish();

  const Function& entry = *linkage.program().FindMain();
  const MethodName& method = linkage.MethodOf(entry.name);
  Assembler enter(file, ClassFile::kPublic, "enter", {{}, "V"});
  if (linkage.part() != 0) {
    enter.PushInt(linkage.part());
    enter.Invoke(kInvokeStatic, "dawn/rt/PartLoader", "loadAll", {{"I"}, "V"});
  }
  enter.Invoke(kInvokeStatic, method.owner, method.name,
               linkage.SignatureOf(entry));
  enter.Return("V");
  enter.Finish();

  Assembler main(file, kPublicStatic, "main", {{arguments}, "V"});
  main.New(kMainClass);
  main.Invoke(kInvokeSpecial, kMainClass, "<init>", {{}, "V"});
  main.Load(0);
  main.PushInt(CallsJava(linkage.program()) ? 1 : 0);
  main.PushInt(linkage.has_threads() ? 1 : 0);
  main.PushInt(OffersJobs(linkage.program()) ? 1 : 0);
  main.Invoke(kInvokeVirtual, kMainClass, "start",
              {{arguments, "Z", "Z", "Z"}, "V"});
  main.Return("V");
  main.Finish();
  return file.Finish();
}

ArtifactFile ResultsClass(const Linkage& linkage) {
  ClassFile file(kResultsClass);
  for (const auto& [name, layout] : linkage.slots())
    file.AddField(ClassFile::kStatic, name, JvmType(layout));
  return file.Finish();
}

}  // namespace

void AppendSupportClasses(Linkage& linkage, std::vector<ArtifactFile>& files) {
  if (StartsProgram(linkage.program())) files.push_back(MainClass(linkage));
  if (linkage.part() != 0) AppendPartClasses(linkage, files);
  for (const auto& [name, plan] : linkage.object_classes())
    files.push_back(ClassOfObjects(name, plan));
  if (!linkage.slots().empty()) files.push_back(ResultsClass(linkage));
  AppendRowClasses(linkage, files);
  for (const auto& [text, name] : linkage.adapters())
    files.push_back(AdapterClass(linkage, JavaStep::Parse(text).value(), name));
  for (const auto& [descriptor, dispatcher] : linkage.dispatchers())
    AppendDispatcher(linkage, dispatcher, SwitchClassOf(linkage, dispatcher), 0,
                     static_cast<int>(dispatcher.functions.size()), files);
}

}  // namespace dawn
