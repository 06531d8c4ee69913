#include "passes/emit-jvm/method_emitter.h"

#include <algorithm>

#include "ir-schema/base/enum_names.h"
#include "passes/emit-jvm/java_steps.h"
#include "passes/emit-jvm/primitives.h"
#include "passes/emit-jvm/shared_cells.h"
#include "passes/emit-jvm/sharing.h"
#include "passes/emit-jvm/storage.h"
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

class MethodEmitter {
 public:
  MethodEmitter(const Function& function, Linkage& linkage,
                ClassConstants& constants, ClassFile& file)
      : function_(function),
        linkage_(linkage),
        constants_(constants),
        flow_(function),
        storage_(function, flow_),
        sharing_(function, flow_),
        code_(file, ClassFile::kPublic | ClassFile::kStatic,
              linkage.MethodOf(function.name).name, SignatureOf(function)) {}

  void Run() {
    code_.SetLine(function_.location.line);
    for (size_t i = function_.parameters().size();
         i < storage_.local_layouts().size(); ++i) {
      std::string type = JvmType(storage_.local_layouts()[i]);
      code_.PushDefault(type);
      code_.Store(code_.AddLocal(type));
    }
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
        } else if (!storage_.IsInPlace(instruction)) {
          Keep(instruction.result, Compute(instruction));
        }
      }
    }
    code_.Finish();
  }

 private:
  std::string TypeOf(Var var) const {
    return JvmType(function_.variables[var]);
  }

  void Push(Var var) {
    const Instruction* source = storage_.InPlace(var);
    if (source == nullptr) return code_.Load(storage_.LocalOf(var));
    if (Compute(*source) == "V") code_.PushInt(0);
  }

  void PushArgument(const Instruction& instruction, size_t index) {
    Push(instruction.arguments[index]);
    if (sharing_.Shares(instruction, index))
      code_.Invoke(kInvokeStatic, "dawn/rt/Seq", "share",
                   {{kJavaObject}, kJavaObject});
  }

  void PushArguments(const Instruction& instruction) {
    for (size_t i = 0; i < instruction.arguments.size(); ++i)
      PushArgument(instruction, i);
    if (instruction.line != 0) code_.SetLine(instruction.line);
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
      case Op::kUndefined:
        constants_.Push(LoadedBy(instruction, function_), code_);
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
        PushArguments(instruction);
        return linkage_.shares_cells() && IsCellPrimitive(instruction)
                   ? EmitSharedCellPrimitive(function_, instruction, code_)
                   : EmitPrimitive(instruction, code_);
      case Op::kJava:
        if (CallJava(instruction) == "V") return "V";
        break;
      default:
        FailInternally(
            absl::StrCat("`", NameOf(instruction.op), "` has no bytecode"));
    }
    return TypeOf(instruction.result);
  }

  void Call(const Instruction& call) {
    PushArguments(call);
    const MethodName& method = linkage_.MethodOf(call.function);
    code_.Invoke(kInvokeStatic, method.owner, method.name,
                 SignatureOf(*linkage_.program().Find(call.function)));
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
      PushArgument(array, i);
      code_.StoreElement(element);
    }
    code_.PushInt(length);
    code_.Invoke(kInvokeStatic, "dawn/rt/Seq", "of",
                 {{kJavaObject, "I"}, kJavaObject});
  }

  std::string CallJava(const Instruction& call) {
    return EmitJavaStep(
        call, [&](size_t index) { PushArgument(call, index); }, linkage_,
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
        PushArguments(instruction);
        return code_.Return(JvmType(function_.result));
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
          !sharing_.Shares(jump, i) &&
          storage_.LocalOf(jump.arguments[i]) ==
              storage_.LocalOf(parameters[i]))
        continue;
      PushArgument(jump, i);
      moved.push_back(parameters[i]);
    }
    for (auto parameter = moved.rbegin(); parameter != moved.rend();
         ++parameter)
      Keep(*parameter, TypeOf(*parameter));
    GoTo(jump.targets[0]);
  }

  void Try(const Instruction& attempt) {
    auto parameter_of = [&](int index) {
      return function_.blocks[attempt.targets[index]].parameters[0];
    };
    int from = code_.position();
    Call(attempt);
    int to = code_.position();
    Keep(parameter_of(0), TypeOf(parameter_of(0)));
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

  // Pushes what decides whether `var` is `number`, and gives the jump that is
  // taken when it is.
  Opcode Test(Var var, int64_t number) {
    const Instruction* source = storage_.InPlace(var);
    if (source != nullptr && number == 1 && source->Is(Primitive::kBoolNot))
      return Negated(Test(source->arguments[0], 1));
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
  Storage storage_;
  Sharing sharing_;
  Assembler code_;
  BlockId next_block_ = kNoBlock;
};

}  // namespace

void EmitMethod(const Function& function, Linkage& linkage,
                ClassConstants& constants, ClassFile& file) {
  NotePosition(function.location);
  MethodEmitter(function, linkage, constants, file).Run();
}

}  // namespace dawn
