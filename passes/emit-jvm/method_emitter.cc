#include "passes/emit-jvm/method_emitter.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "ir-schema/base/enum_names.h"
#include "ir-schema/core/traced_line.h"
#include "passes/emit-jvm/bare_stores.h"
#include "passes/emit-jvm/counters.h"
#include "passes/emit-jvm/counting.h"
#include "passes/emit-jvm/java_steps.h"
#include "passes/emit-jvm/part_classes.h"
#include "passes/emit-jvm/primitives.h"
#include "passes/emit-jvm/row_classes.h"
#include "passes/emit-jvm/shared_cells.h"
#include "passes/emit-jvm/storage.h"
#include "passes/lib/core/definitions.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

struct Comparison {
  Primitive primitive;
  Opcode compare;
  Opcode jump;
};

// `dcmpg` makes a NaN greater, so each of these is false for one.
constexpr Comparison kComparisons[] = {
    {Primitive::kIntEqual, kLcmp, kIfeq},
    {Primitive::kIntLess, kLcmp, kIflt},
    {Primitive::kFloatEqual, kDcmpg, kIfeq},
    {Primitive::kFloatLess, kDcmpg, kIflt},
    {Primitive::kFloatLessEqual, kDcmpg, kIfle},
};

// For an operation whose low bits depend only on those of its operands.
std::optional<Opcode> LowHalfOpcode(const Instruction& operation) {
  if (operation.Is(Primitive::kIntAdd)) return kIadd;
  if (operation.Is(Primitive::kIntSubtract)) return kIsub;
  if (operation.Is(Primitive::kIntMultiply)) return kImul;
  return std::nullopt;
}

class MethodEmitter {
 public:
  MethodEmitter(const Function& function, Linkage& linkage,
                ClassConstants& constants, ClassFile& file)
      : function_(function),
        linkage_(linkage),
        constants_(constants),
        flow_(function),
        counters_(function, flow_),
        storage_(function, flow_, counters_.HeldLayouts()),
        is_idle_claim_(FindIdleClaims(function)),
        code_(file, ClassFile::kPublic | ClassFile::kStatic,
              linkage.MethodOf(function.name).name,
              linkage.SignatureOf(function)) {}

  void Run() {
    code_.SetLine(function_.location.line);
    for (size_t i = function_.parameters().size();
         i < storage_.local_layouts().size(); ++i) {
      std::string type = linkage_.TypeOf(storage_.local_layouts()[i]);
      code_.PushDefault(type);
      code_.Store(code_.AddLocal(type));
    }
    if (linkage_.IsProbed(function_.name))
      code_.Invoke(kInvokeStatic, "dawn/rt/Depth", "probe", {{}, "V"});
    // So that a block's number is its label.
    for (size_t i = 0; i < function_.blocks.size(); ++i) code_.NewLabel();
    const std::vector<BlockId>& order = flow_.order();
    for (size_t i = 0; i < order.size(); ++i) {
      next_block_ = i + 1 < order.size() ? order[i + 1] : kNoBlock;
      if (i > 0) code_.Bind(order[i]);
      for (const Instruction& instruction :
           function_.blocks[order[i]].instructions) {
        if (IsTerminator(instruction.op)) {
          EmitTerminator(instruction);
        } else if (instruction.result == kNoVar) {
          Count(instruction);
        } else if (counters_.IsNarrow(instruction.result) &&
                   !storage_.IsInPlace(instruction)) {
          ComputeLowHalf(instruction);
          Keep(instruction.result, "I");
        } else if (!storage_.IsInPlace(instruction) &&
                   !(instruction.Is(Op::kPart) &&
                     storage_.LocalOf(instruction.result) < 0)) {
          Keep(instruction.result, Compute(instruction));
        }
      }
    }
    code_.Finish();
  }

 private:
  std::string TypeOf(Var var) const {
    return linkage_.TypeOf(function_.variables[var]);
  }

  void Push(Var var) {
    const Instruction* source = storage_.InPlace(var);
    if (source == nullptr) {
      code_.Load(storage_.LocalOf(var));
      if (counters_.IsNarrow(var)) code_.Op(kI2l, 1);
    } else if (Compute(*source) == "V") {
      code_.PushInt(0);
    }
  }

  // The low 32 bits of a sum, a difference or a product.
  void ComputeLowHalf(const Instruction& operation) {
    for (Var argument : operation.arguments) PushLowHalf(argument);
    code_.Op(*LowHalfOpcode(operation), -1);
  }

  void PushLowHalf(Var var) {
    const Instruction* source = storage_.InPlace(var);
    if (source == nullptr && counters_.IsNarrow(var))
      return code_.Load(storage_.LocalOf(var));
    if (source != nullptr && source->Is(Op::kConstant))
      return code_.PushInt(static_cast<int32_t>(source->constant->bits));
    if (source != nullptr && LowHalfOpcode(*source))
      return ComputeLowHalf(*source);
    Push(var);
    code_.Op(kL2i, -1);
  }

  void PushArguments(const Instruction& instruction) {
    for (size_t i = 0; i < instruction.arguments.size(); ++i) {
      // An index is worked out in the form that HotSpot can relate to a
      // counter.
      const Instruction* source = storage_.InPlace(instruction.arguments[i]);
      if (i == 1 && source != nullptr && LowHalfOpcode(*source) &&
          TakesIndex(instruction)) {
        ComputeLowHalf(*source);
        code_.Op(kI2l, 1);
      } else {
        Push(instruction.arguments[i]);
      }
    }
    if (instruction.line != 0) code_.SetLine(PlainLine(instruction.line));
  }

  // Takes what is on the stack as the variable's value.
  void Keep(Var var, const std::string& type) {
    if (storage_.LocalOf(var) < 0) return code_.Pop(type);
    if (type == "V") code_.PushInt(0);
    code_.Store(storage_.LocalOf(var));
  }

  // Gives the type of what it leaves on the stack, which for a Unit may be
  // void.
  std::string Compute(const Instruction& instruction) {
    switch (instruction.op) {
      case Op::kConstant:
        constants_.Push(instruction.constant, code_);
        break;
      case Op::kUndefined:
        code_.PushDefault(TypeOf(instruction.result));
        break;
      case Op::kPart:
        TakePart(instruction);
        break;
      case Op::kElement:
        PushArguments(instruction);
        EmitElement(instruction, code_);
        break;
      case Op::kCall:
        Call(instruction);
        break;
      case Op::kCallCode:
        CallCode(instruction);
        break;
      case Op::kConstruct:
        Construct(instruction);
        break;
      case Op::kField:
        ReadField(instruction);
        break;
      case Op::kArray:
        BuildArray(instruction);
        break;
      case Op::kTag:
        PushTag(instruction);
        code_.Op(kI2l, 1);
        break;
      case Op::kPrimitive:
        return CallPrimitive(instruction);
      case Op::kImport:
      case Op::kExport:
        PushArguments(instruction);
        return EmitSlotAccess(instruction, code_);
      case Op::kJava:
        if (CallJava(instruction) == "V") return "V";
        break;
      default:
        FailInternally(
            absl::StrCat("`", NameOf(instruction.op), "` has no bytecode"));
    }
    return TypeOf(instruction.result);
  }

  // For a value whose computation matters, though it does not itself.
  void Evaluate(Var var) {
    const Instruction* source = storage_.InPlace(var);
    if (source != nullptr && !source->is_load()) code_.Pop(Compute(*source));
  }

  void Count(const Instruction& count) {
    PushArguments(count);
    const char* method = count.Is(Op::kDup)    ? "retain"
                         : count.Is(Op::kDrop) ? "release"
                                               : "inherit";
    code_.Invoke(
        kInvokeStatic, "dawn/rt/Counts", method,
        {std::vector<std::string>(count.arguments.size(), kJavaObject), "V"});
  }

  std::string CallPrimitive(const Instruction& call) {
    if (call.Is(Primitive::kArrayLend) || call.Is(Primitive::kStringToBytes) ||
        call.Is(Primitive::kBytesToString) ||
        (call.Is(Primitive::kArrayClaim) && is_idle_claim_[call.result])) {
      if (call.arguments.size() > 1) Evaluate(call.arguments[0]);
      Push(call.arguments.back());
      return TypeOf(call.result);
    }
    PushArguments(call);
    if (WritesRows(call)) {
      EmitRowPrimitive(call, linkage_, code_);
      return kJavaObject;
    }
    return linkage_.shares_cells() && IsCellPrimitive(call)
               ? EmitSharedCellPrimitive(function_, call, code_)
               : EmitPrimitive(call, code_);
  }

  void TakePart(const Instruction& take) {
    Var whole = take.arguments[0];
    Layout row = function_.variables[whole];
    std::optional<int> carrier = linkage_.CarrierOf(row);
    if (carrier == take.field()) return Push(whole);
    if (carrier) {
      return code_.Field(kGetStatic, kResultsClass,
                         linkage_.SlotFor(row, take.field()),
                         TypeOf(take.result));
    }
    std::string name = linkage_.ClassOfResult(row);
    Push(whole);
    code_.Cast(name);
    code_.Field(kGetField, name, Linkage::FieldName(take.field()),
                FieldType(function_.variables[take.result]));
  }

  bool IsUndefined(Var var) const {
    const Instruction* source = storage_.InPlace(var);
    return source != nullptr && source->Is(Op::kUndefined);
  }

  // Leaves the method's result on the stack.
  void GiveParts(const Instruction& leave) {
    Layout row = function_.result;
    std::optional<int> carrier = linkage_.CarrierOf(row);
    if (!carrier) {
      std::string name = linkage_.ClassOfResult(row);
      code_.New(name);
      code_.PushInt(0);
      PushArguments(leave);
      return code_.Invoke(kInvokeSpecial, name, "<init>",
                          Linkage::ConstructorOf(PartsOf(row)));
    }
    // All are pushed before any is stored, as one may be a call.
    std::vector<int> pushed;
    for (int i = 0; i < leave.arguments.size(); ++i) {
      if (i != carrier && IsUndefined(leave.arguments[i])) continue;
      Push(leave.arguments[i]);
      pushed.push_back(i);
    }
    for (auto part = pushed.rbegin(); part != pushed.rend(); ++part) {
      if (*part == carrier) continue;
      std::string type = TypeOf(leave.arguments[*part]);
      if (*part < carrier) code_.Swap(type);
      code_.Field(kPutStatic, kResultsClass, linkage_.SlotFor(row, *part),
                  type);
    }
  }

  void Call(const Instruction& call) {
    PushArguments(call);
    const MethodName& method = linkage_.MethodOf(call.function);
    code_.Invoke(kInvokeStatic, method.owner, method.name,
                 linkage_.SignatureOf(*linkage_.program().Find(call.function)));
  }

  void CallCode(const Instruction& call) {
    PushArguments(call);
    JavaSignature callee{.result = TypeOf(call.result)};
    for (size_t i = 1; i < call.arguments.size(); ++i)
      callee.parameters.push_back(TypeOf(call.arguments[i]));
    const Dispatcher& dispatcher = linkage_.DispatcherFor(callee);
    code_.Invoke(kInvokeStatic, dispatcher.class_name, "call", dispatcher.call);
  }

  void Construct(const Instruction& construct) {
    std::string name = linkage_.ClassOf(construct.shape);
    code_.New(name);
    if (!construct.shape->is_closure()) code_.PushInt(construct.shape->tag);
    PushArguments(construct);
    code_.Invoke(
        kInvokeSpecial, name, "<init>",
        Linkage::ConstructorOf(Linkage::StoredFields(construct.shape)));
  }

  void PushTag(const Instruction& read) {
    PushArguments(read);
    code_.Cast(kObjClass);
    code_.Field(kGetField, kObjClass, "tag", "I");
  }

  void ReadField(const Instruction& read) {
    int index = read.field() - (read.shape->is_closure() ? 1 : 0);
    if (index < 0) return PushTag(read);
    std::string name = linkage_.ClassOf(read.shape);
    PushArguments(read);
    code_.Cast(name);
    code_.Field(kGetField, name, Linkage::FieldName(index),
                FieldType(read.shape->fields[read.field()]));
  }

  void BuildArray(const Instruction& array) {
    std::string element =
        function_.variables[array.arguments[0]] == Layout::kByte
            ? "B"
            : TypeOf(array.arguments[0]);
    int length = static_cast<int>(array.arguments.size());
    code_.PushInt(length);
    code_.NewArray(element);
    for (int i = 0; i < length; ++i) {
      code_.Op(kDup, 1);
      code_.PushInt(i);
      Push(array.arguments[i]);
      code_.StoreElement(element);
    }
    code_.PushInt(length);
    code_.Invoke(kInvokeStatic, "dawn/rt/Seq", "of",
                 {{kJavaObject, "I"}, kJavaObject});
  }

  std::string CallJava(const Instruction& call) {
    return EmitJavaStep(
        call, [&](size_t index) { Push(call.arguments[index]); }, linkage_,
        code_);
  }

  void EmitTerminator(const Instruction& instruction) {
    switch (instruction.op) {
      case Op::kJump:
        return Jump(instruction);
      case Op::kSwitch:
        return Switch(instruction);
      case Op::kTry:
        return Try(instruction);
      case Op::kReturn:
        if (IsRow(function_.result)) {
          GiveParts(instruction);
        } else {
          PushArguments(instruction);
        }
        return code_.Return(linkage_.TypeOf(function_.result));
      case Op::kRaise:
        PushArguments(instruction);
        code_.Invoke(kInvokeStatic, kFailuresClass, "raised",
                     {{kJavaObject}, kThrowable});
        return code_.Op(kAthrow, -1);
      default:
        code_.Invoke(kInvokeStatic, kFailuresClass, "unreachable",
                     {{}, kThrowable});
        code_.Op(kAthrow, -1);
    }
  }

  void GoTo(BlockId target) {
    if (target != next_block_) code_.Jump(kGoto, target);
  }

  // The parameters change all at once, by way of the stack.
  void Jump(const Instruction& jump) {
    const Vars& parameters = function_.blocks[jump.targets[0]].parameters;
    Vars moved;
    for (size_t i = 0; i < parameters.size(); ++i) {
      if (storage_.InPlace(jump.arguments[i]) == nullptr &&
          storage_.LocalOf(jump.arguments[i]) ==
              storage_.LocalOf(parameters[i]))
        continue;
      if (counters_.IsNarrow(parameters[i])) {
        PushLowHalf(jump.arguments[i]);
      } else {
        Push(jump.arguments[i]);
      }
      moved.push_back(parameters[i]);
    }
    for (auto parameter = moved.rbegin(); parameter != moved.rend();
         ++parameter)
      Keep(*parameter,
           counters_.IsNarrow(*parameter) ? "I" : TypeOf(*parameter));
    GoTo(jump.targets[0]);
  }

  void Try(const Instruction& attempt) {
    auto parameter_of = [&](int index) {
      return function_.blocks[attempt.targets[index]].parameters[0];
    };
    code_.Invoke(kInvokeStatic, kFailuresClass, "enterGuard", {{}, "V"});
    int from = code_.position();
    Call(attempt);
    int to = code_.position();
    Keep(parameter_of(0), TypeOf(parameter_of(0)));
    code_.Invoke(kInvokeStatic, kFailuresClass, "leaveGuard", {{}, "V"});
    code_.Jump(kGoto, attempt.targets[0]);
    code_.BeginHandler(from, to);
    code_.Invoke(kInvokeStatic, kFailuresClass, "caught",
                 {{kThrowable}, kJavaObject});
    Keep(parameter_of(1), kJavaObject);
    GoTo(attempt.targets[1]);
  }

  // Pushes the variable, and says whether it could do so as an int.
  bool PushNarrow(Var var) {
    const Instruction* source = storage_.InPlace(var);
    if (source != nullptr && source->Is(Op::kTag)) {
      PushTag(*source);
      return true;
    }
    Push(var);
    return function_.variables[var] == Layout::kByte;
  }

  // Pushes the two sides of a counter's comparison as ints, if it can.
  bool PushCounterTest(const Instruction& test) {
    bool is_less = test.Is(Primitive::kIntLess);
    if (!is_less && !test.Is(Primitive::kIntWithin) &&
        !test.Is(Primitive::kIntLessUnsigned))
      return false;
    Var counter = test.arguments[0];
    Var bound = test.arguments[1];
    if (counters_.IsNarrow(counter) && counters_.IsSmall(bound)) {
      PushLowHalf(counter);
      PushLowHalf(bound);
      return true;
    }
    if (!is_less || !counters_.IsIndex(counter)) return false;
    PushLowHalf(counter);
    Push(bound);
    code_.Invoke(kInvokeStatic, "dawn/rt/Numbers", "clamped", {{"J"}, "I"});
    return true;
  }

  // Pushes what decides whether `var` is `number`, and gives the jump that is
  // taken when it is.
  Opcode Test(Var var, int64_t number) {
    const Instruction* source = storage_.InPlace(var);
    if (source != nullptr && number == 1 && source->Is(Primitive::kBoolNot))
      return Negated(Test(source->arguments[0], 1));
    if (source != nullptr && number == 1 && PushCounterTest(*source))
      return kIfIcmplt;
    for (const Comparison& comparison : kComparisons) {
      if (source == nullptr || number != 1 || !source->Is(comparison.primitive))
        continue;
      PushArguments(*source);
      code_.Op(comparison.compare, -3);
      return comparison.jump;
    }
    if (!PushNarrow(var)) {
      code_.PushLong(number);
      code_.Op(kLcmp, -3);
      return kIfeq;
    }
    if (number == 0) return kIfeq;
    code_.PushInt(static_cast<int>(number));
    return kIfIcmpeq;
  }

  void Switch(const Instruction& choice) {
    Var var = choice.arguments[0];
    BlockId otherwise = choice.targets.back();
    if (choice.numbers.size() == 1 && choice.targets[0] == next_block_)
      return code_.Jump(Negated(Test(var, choice.numbers[0])), otherwise);
    if (choice.numbers.size() == 1 || HasWideCase(choice)) {
      for (size_t i = 0; i < choice.numbers.size(); ++i)
        code_.Jump(Test(var, choice.numbers[i]), choice.targets[i]);
      return GoTo(otherwise);
    }
    if (!PushNarrow(var)) {
      int no_case = -1;
      while (std::find(choice.numbers.begin(), choice.numbers.end(), no_case) !=
             choice.numbers.end())
        --no_case;
      code_.PushInt(no_case);
      code_.Invoke(kInvokeStatic, "dawn/rt/Numbers", "switchKey",
                   {{"J", "I"}, "I"});
    }
    Assembler::Cases cases;
    for (size_t i = 0; i < choice.numbers.size(); ++i)
      cases.emplace_back(choice.numbers[i], choice.targets[i]);
    code_.Switch(cases, otherwise);
  }

  const Function& function_;
  Linkage& linkage_;
  ClassConstants& constants_;
  ControlFlow flow_;
  Counters counters_;
  Storage storage_;
  std::vector<bool> is_idle_claim_;
  Assembler code_;
  BlockId next_block_ = kNoBlock;
};

}  // namespace

void EmitMethod(const Function& function, Linkage& linkage,
                ClassConstants& constants, ClassFile& file) {
  NotePosition(function.location);
  const CoreModule& program = linkage.program();
  Function counted =
      WithCounts(program, program.IndexOf(function.name), linkage.demands());
  IgnoreStoreResults(counted);
  MethodEmitter(counted, linkage, constants, file).Run();
}

}  // namespace dawn
