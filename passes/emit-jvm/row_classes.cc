#include "passes/emit-jvm/row_classes.h"

#include <algorithm>
#include <cstddef>

#include "absl/strings/str_cat.h"
#include "passes/emit-jvm/primitives.h"

namespace dawn {
namespace {

constexpr char kRowsClass[] = "dawn/rt/Rows";
constexpr int kRowsInClass = 64;

std::string ClassFor(int row, const Linkage& linkage) {
  return linkage.OwnClass(absl::StrCat("Rows", row / kRowsInClass));
}

JavaSignature Taking(std::vector<std::string> first, const Layouts& parts) {
  for (Layout part : parts) first.push_back(JvmType(part));
  return {first, kJavaObject};
}

JavaSignature SignatureFor(Primitive primitive, const Layouts& parts) {
  if (primitive == Primitive::kArrayFilled) return Taking({"J"}, parts);
  if (primitive == Primitive::kArrayPush) return Taking({kJavaObject}, parts);
  return Taking({kJavaObject, "J"}, parts);
}

// The method's `first` parameters are on the stack.
void CallWithWidths(const char* name, std::vector<std::string> first,
                    const RowColumns& row, Assembler& code) {
  code.PushInt(row.words);
  code.PushInt(row.references);
  first.insert(first.end(), {"I", "I"});
  code.Invoke(kInvokeStatic, kRowsClass, name, {first, kJavaObject});
}

class RowWriter {
 public:
  RowWriter(Layout row, int number, ClassFile& file)
      : row_(row), number_(number), file_(file) {}

  void AddMethods() {
    AddStore();
    AddSet();
    AddPush();
    AddFilled();
  }

 private:
  std::string NameOf(Primitive primitive) const {
    return absl::StrCat(InfoOf(primitive).name, number_);
  }

  Assembler Begin(Primitive primitive) {
    return {file_, ClassFile::kStatic, NameOf(primitive),
            SignatureFor(primitive, row_.parts)};
  }

  void Call(Primitive primitive, Assembler& code) {
    code.Invoke(kInvokeStatic, file_.name(), NameOf(primitive),
                SignatureFor(primitive, row_.parts));
  }

  static void End(Assembler& code) {
    code.Return(kJavaObject);
    code.Finish();
  }

  void AddStore() {
    Assembler code = Begin(Primitive::kArrayStore);
    int buffer = code.AddLocal(JavaTypeOf(kRowsClass));
    int place = code.AddLocal("I");
    code.Load(0);
    code.Invoke(kInvokeStatic, kRowsClass, "of",
                {{kJavaObject}, JavaTypeOf(kRowsClass)});
    code.Store(buffer);
    code.Load(0);
    code.Load(1);
    code.Invoke(kInvokeStatic, kRowsClass, "place", {{kJavaObject, "J"}, "I"});
    code.Store(place);
    for (int i = 0; i < row_.parts.size(); ++i) {
      Layout part = row_.parts[i];
      std::string element = part == Layout::kRef ? kJavaObject : "J";
      code.Load(buffer);
      code.Field(kGetField, kRowsClass,
                 part == Layout::kRef ? "references" : "words", "[" + element);
      code.Load(place);
      code.PushInt(row_.WidthFor(i));
      code.Op(kImul, -1);
      code.PushInt(row_.columns[i]);
      code.Op(kIadd, -1);
      code.Load(2 + i);
      if (part == Layout::kByte) code.Op(kI2l, 1);
      if (part == Layout::kFloat)
        code.Invoke(kInvokeStatic, "java/lang/Double", "doubleToRawLongBits",
                    {{"D"}, "J"});
      code.StoreElement(element);
    }
    code.Load(0);
    End(code);
  }

  void AddSet() {
    Assembler code = Begin(Primitive::kArraySet);
    JavaSignature prepare{{kJavaObject, "J"}, kJavaObject};
    code.Load(0);
    code.Load(1);
    // Its first reference tells whether the row stands for a hole.
    if (row_.references > 0) {
      code.Load(2 +
                static_cast<int>(std::ranges::find(row_.parts, Layout::kRef) -
                                 row_.parts.begin()));
      prepare.parameters.emplace_back(kJavaObject);
    }
    code.Invoke(kInvokeStatic, "dawn/rt/Sequences", "forSetting", prepare);
    code.LoadParameters(1);
    Call(Primitive::kArrayStore, code);
    End(code);
  }

  void AddPush() {
    Assembler code = Begin(Primitive::kArrayPush);
    code.Load(0);
    CallWithWidths("grown", {kJavaObject}, row_, code);
    code.Op(kDup, 1);
    code.Invoke(kInvokeStatic, kRowsClass, "lastIndex", {{kJavaObject}, "J"});
    code.LoadParameters(1);
    Call(Primitive::kArrayStore, code);
    End(code);
  }

  void AddFilled() {
    Assembler code = Begin(Primitive::kArrayFilled);
    code.PushLong(1);
    CallWithWidths("empty", {"J"}, row_, code);
    code.PushLong(0);
    code.LoadParameters(1);
    Call(Primitive::kArrayStore, code);
    code.Load(0);
    code.Invoke(kInvokeStatic, kRowsClass, "repeated",
                {{kJavaObject, "J"}, kJavaObject});
    End(code);
  }

  RowColumns row_;
  int number_;
  ClassFile& file_;
};

}  // namespace

RowColumns::RowColumns(Layout row) : parts(PartsOf(row)) {
  for (Layout part : parts)
    columns.push_back(part == Layout::kRef ? references++ : words++);
}

bool WritesRows(const Instruction& call) {
  return !call.layouts.empty() && IsRow(call.layouts[0]) &&
         TouchesElements(call.primitive);
}

void EmitRowPrimitive(const Instruction& call, Linkage& linkage,
                      Assembler& code) {
  RowColumns row(call.layouts[0]);
  if (call.Is(Primitive::kArrayNew))
    return CallWithWidths("empty", {"J"}, row, code);
  if (call.Is(Primitive::kArrayExpect))
    return CallWithWidths("expecting", {kJavaObject, "J"}, row, code);
  int number = linkage.NumberOfRow(call.layouts[0]);
  code.Invoke(kInvokeStatic, ClassFor(number, linkage),
              absl::StrCat(InfoOf(call.primitive).name, number),
              SignatureFor(call.primitive, row.parts));
}

void EmitElement(const Instruction& read, Assembler& code) {
  RowColumns row(read.shape->layout);
  Layout part = row.parts[read.field()];
  code.PushInt(row.WidthFor(read.field()));
  code.PushInt(row.columns[read.field()]);
  code.Invoke(kInvokeStatic, kRowsClass, "part" + MethodSuffix(part),
              {{kJavaObject, "J", "I", "I"}, JvmType(part)});
}

void AppendRowClasses(const Linkage& linkage,
                      std::vector<ArtifactFile>& files) {
  const std::vector<Layout>& rows = linkage.rows();
  for (int first = 0; first < rows.size(); first += kRowsInClass) {
    ClassFile file(ClassFor(first, linkage));
    for (int i = first; i < rows.size() && i < first + kRowsInClass; ++i)
      RowWriter(rows[i], i, file).AddMethods();
    files.push_back(file.Finish());
  }
}

}  // namespace dawn
