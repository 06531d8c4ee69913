#include "passes/emit-jvm/class_constants.h"

#include "absl/strings/str_cat.h"
#include "passes/emit-jvm/row_classes.h"

namespace dawn {
namespace {

// The numbers that ConstantReader knows.
enum Kind {
  kText = 0,
  kEmptyArray = 1,
  kReferences = 2,
  kIntegers = 3,
  kFloats = 4,
  kBytes = 5,
  kRows = 6,
  kFirstClass = 7
};
constexpr size_t kPieceSize = 30000;

void AppendNumber(int64_t number, std::string& out) {
  uint64_t zigzag =
      static_cast<uint64_t>(number) << 1 ^ static_cast<uint64_t>(number >> 63);
  for (; zigzag >= 0x80; zigzag >>= 7) out += static_cast<char>(zigzag | 0x80);
  out += static_cast<char>(zigzag);
}

Kind ArrayKind(Layout element) {
  if (IsRow(element)) return kRows;
  if (element == Layout::kRef) return kReferences;
  if (element == Layout::kInt) return kIntegers;
  return element == Layout::kFloat ? kFloats : kBytes;
}

std::string FieldFor(int index) { return absl::StrCat("constant", index); }

}  // namespace

int64_t ClassConstants::NumberFor(Constant part) {
  if (part->layout == Layout::kRef) return IndexOf(part);
  return part->layout == Layout::kCode ? linkage_.LabelOf(part->text)
                                       : part->bits;
}

int ClassConstants::KindOf(Constant constant) {
  if (constant->kind == ConstantKind::kText) return kText;
  if (constant->shape == nullptr)
    return constant->elements.empty()
               ? kEmptyArray
               : ArrayKind(constant->elements[0]->layout);
  auto [entry, is_new] =
      classes_.try_emplace(linkage_.ClassOf(constant->shape), shapes_.size());
  if (is_new) shapes_.push_back(constant->shape);
  return kFirstClass + entry->second;
}

void ClassConstants::AppendRows(Constant array, std::vector<int64_t>& numbers) {
  RowColumns row(array->elements[0]->layout);
  numbers.insert(numbers.end(), {row.words, row.references});
  for (bool is_reference : {false, true}) {
    for (Constant element : array->elements) {
      for (Constant part : element->elements) {
        if ((part->layout == Layout::kRef) == is_reference)
          numbers.push_back(NumberFor(part));
      }
    }
  }
}

int ClassConstants::IndexOf(Constant constant) {
  if (auto known = indexes_.find(constant); known != indexes_.end())
    return known->second;
  std::vector<int64_t> numbers = {KindOf(constant)};
  if (constant->shape == nullptr) {
    numbers.push_back(static_cast<int64_t>(constant->text.str().size() +
                                           constant->elements.size()));
  } else if (!constant->shape->is_closure()) {
    numbers.push_back(constant->shape->tag);
  }
  if (numbers[0] == kRows) {
    AppendRows(constant, numbers);
  } else {
    for (Constant part : constant->elements) numbers.push_back(NumberFor(part));
  }
  for (int64_t number : numbers) AppendNumber(number, data_);
  data_ += constant->text.str();
  return indexes_.emplace(constant, indexes_.size()).first->second;
}

void ClassConstants::Push(Constant constant, Assembler& code) {
  int64_t number = NumberFor(constant);
  if (constant->layout == Layout::kInt) return code.PushLong(number);
  if (constant->layout == Layout::kFloat) return code.PushDouble(number);
  if (constant->layout != Layout::kRef)
    return code.PushInt(static_cast<int>(number));
  fields_.insert(static_cast<int>(number));
  code.Field(kGetStatic, file_.name(), FieldFor(static_cast<int>(number)),
             kJavaObject);
}

void ClassConstants::Finish() {
  if (fields_.empty()) return;
  std::string data;
  AppendNumber(static_cast<int64_t>(indexes_.size()), data);
  data += data_;
  Assembler code(file_, ClassFile::kStatic, "<clinit>", {{}, "V"});
  code.New(kReaderClass);
  code.Invoke(kInvokeSpecial, kReaderClass, "<init>", {{}, "V"});
  for (size_t at = 0; at < data.size(); at += kPieceSize) {
    code.PushByteString(data.substr(at, kPieceSize));
    code.Invoke(kInvokeVirtual, kReaderClass, "add",
                {{kJavaString}, JavaTypeOf(kReaderClass)});
  }
  code.PushInt(static_cast<int>(shapes_.size()));
  code.NewArray(JavaTypeOf(kObjClass));
  for (int i = 0; i < shapes_.size(); ++i) {
    code.Op(kDup, 1);
    code.PushInt(i);
    std::string name = linkage_.ClassOf(shapes_[i]);
    JavaSignature constructor =
        Linkage::ConstructorOf(Linkage::StoredFields(shapes_[i]));
    code.New(name);
    for (const std::string& type : constructor.parameters)
      code.PushDefault(type);
    code.Invoke(kInvokeSpecial, name, "<init>", constructor);
    code.StoreElement(kJavaObject);
  }
  code.Invoke(kInvokeVirtual, kReaderClass, "readAll",
              {{"[" + JavaTypeOf(kObjClass)}, absl::StrCat("[", kJavaObject)});
  for (int index : fields_) {
    file_.AddField(ClassFile::kStatic | ClassFile::kFinal, FieldFor(index),
                   kJavaObject);
    code.Op(kDup, 1);
    code.PushInt(index);
    code.Op(kAaload, -1);
    code.Field(kPutStatic, file_.name(), FieldFor(index), kJavaObject);
  }
  code.Return("V");
  code.Finish();
}

}  // namespace dawn
