#include "passes/emit-jvm/primitives.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

struct Direct {
  Primitive primitive;
  Opcode op;
  int growth;
};

// The JVM wraps, masks a shift's count and saturates, all as Dawn does.
constexpr Direct kDirect[] = {
    {Primitive::kIntAdd, kLadd, -2},
    {Primitive::kIntSubtract, kLsub, -2},
    {Primitive::kIntMultiply, kLmul, -2},
    {Primitive::kIntDivide, kLdiv, -2},
    {Primitive::kIntRemainder, kLrem, -2},
    {Primitive::kIntNegate, kLneg, 0},
    {Primitive::kIntAnd, kLand, -2},
    {Primitive::kIntOr, kLor, -2},
    {Primitive::kIntXor, kLxor, -2},
    {Primitive::kIntShiftLeft, kLshl, -1},
    {Primitive::kIntShiftRight, kLshr, -1},
    {Primitive::kIntShiftRightUnsigned, kLushr, -1},
    {Primitive::kIntToFloat, kL2d, 0},
    {Primitive::kFloatAdd, kDadd, -2},
    {Primitive::kFloatSubtract, kDsub, -2},
    {Primitive::kFloatMultiply, kDmul, -2},
    {Primitive::kFloatDivide, kDdiv, -2},
    {Primitive::kFloatRemainder, kDrem, -2},
    {Primitive::kFloatNegate, kDneg, 0},
    {Primitive::kFloatToInt, kD2l, 0},
};

// By the first word of a primitive's name.
constexpr std::pair<absl::string_view, const char*> kRuntimeClasses[] = {
    {"int", "Numbers"},        {"bool", "Numbers"},
    {"float", "Numbers"},      {"string", "Strings"},
    {"bytes", "Strings"},      {"array", "Sequences"},
    {"cell", "Cell"},          {"io", "Status"},
    {"console", "Console"},    {"process", "Processes"},
    {"file", "FileSystem"},    {"is", "Failures"},
    {"caught", "Failures"},    {"host", "Java"},
    {"clock", "Clock"},        {"root", "Root"},
    {"closure", "Suspension"}, {"suspension", "Suspension"},
    {"cuda", "Cuda"},          {"object", "Sequences"},
    {"stack", "Failures"},     {"stream", "Streams"},
    {"child", "Children"},     {"net", "Net"},
    {"random", "Entropy"},     {"job", "Jobs"},
    {"coverage", "Coverage"},
};

const Direct* FindDirect(Primitive primitive) {
  for (const Direct& direct : kDirect) {
    if (direct.primitive == primitive) return &direct;
  }
  return nullptr;
}

std::string Capitalized(std::string word) {
  word[0] = absl::ascii_toupper(word[0]);
  return word;
}

}  // namespace

std::string MethodSuffix(Layout layout) { return Capitalized(Print(layout)); }

bool TouchesElements(Primitive primitive) {
  const PrimitiveInfo& info = InfoOf(primitive);
  return primitive == Primitive::kArrayNew ||
         primitive == Primitive::kArrayExpect ||
         info.result == PrimitiveType::kElement ||
         std::ranges::any_of(info.parameters, [](PrimitiveParameter parameter) {
           return parameter.type == PrimitiveType::kElement;
         });
}

std::optional<JavaStep> RuntimeMethodFor(Primitive primitive,
                                         const Layouts& layouts) {
  if (FindDirect(primitive) != nullptr ||
      !InfoOf(primitive).lifetime.Contains(Stage::kSplit))
    return std::nullopt;
  // The collector frees cycles by itself.
  if (primitive == Primitive::kCellNewWatched) primitive = Primitive::kCellNew;
  const PrimitiveInfo& info = InfoOf(primitive);
  std::vector<std::string> words = absl::StrSplit(info.name, '_');
  JavaStep method{JavaStep::kStatic, "dawn/rt/", words[0]};
  for (const auto& [word, name] : kRuntimeClasses) {
    if (word == words[0]) method.owner += name;
  }
  for (size_t i = 1; i < words.size(); ++i)
    method.name += Capitalized(words[i]);

  auto type_of = [&](PrimitiveType type) -> std::string {
    if (type == PrimitiveType::kUnit) return "V";
    return type == PrimitiveType::kBool ? "Z"
                                        : JvmType(LayoutOf(type, layouts));
  };
  for (const PrimitiveParameter& parameter : info.parameters)
    method.signature.parameters.push_back(type_of(parameter.type));
  method.signature.result = type_of(info.result);
  if (TouchesElements(primitive)) method.name += MethodSuffix(layouts[0]);
  return method;
}

std::string EmitPrimitive(const Instruction& call, Assembler& code) {
  if (const Direct* direct = FindDirect(call.primitive)) {
    if (direct->op == kLshl || direct->op == kLshr || direct->op == kLushr)
      code.Op(kL2i, -1);
    code.Op(direct->op, direct->growth);
    return JvmType(LayoutOf(InfoOf(call.primitive).result, {}));
  }
  std::optional<JavaStep> method =
      RuntimeMethodFor(call.primitive, call.layouts);
  if (!method)
    FailInternally(
        absl::StrCat("`", InfoOf(call.primitive).name, "` is not for the JVM"));
  code.Invoke(kInvokeStatic, method->owner, method->name, method->signature);
  return method->signature.result;
}

void ConvertToJava(const std::string& type, Assembler& code) {
  if (IsJavaReference(type)) code.Cast(JavaClassOf(type));
  if (type == "I" || type == "S" || type == "B") code.Op(kL2i, -1);
  if (type == "S") code.Op(kI2s, 0);
  if (type == "B") code.Op(kI2b, 0);
  if (type == "F") code.Op(kD2f, -1);
  if (type == "V") code.Op(kPop, -1);
}

void ConvertFromJava(const std::string& type, Assembler& code) {
  if (type == "I" || type == "S" || type == "B") code.Op(kI2l, 1);
  if (type == "F") code.Op(kF2d, 1);
}

}  // namespace dawn
