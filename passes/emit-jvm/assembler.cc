#include "passes/emit-jvm/assembler.h"

#include <algorithm>

#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

int WordsOf(const std::string& type) {
  if (type == "V") return 0;
  return type == "J" || type == "D" ? 2 : 1;
}

// The place of a type in a family of instructions: int, long, float, double,
// reference.
int FamilyOffset(const std::string& type) {
  size_t offset = absl::string_view("IJFD").find(type[0]);
  if (IsJavaReference(type)) return 4;
  return offset == absl::string_view::npos ? 0 : static_cast<int>(offset);
}

std::string Shorts(std::initializer_list<int> values) {
  std::string out;
  for (int value : values) AppendBigEndian(out, value, 2);
  return out;
}

}  // namespace

Assembler::Assembler(ClassFile& file, int access, std::string name,
                     const JavaSignature& signature)
    : file_(file),
      access_(access),
      name_(std::move(name)),
      descriptor_(signature.Descriptor()) {
  if ((access & ClassFile::kStatic) == 0) AddLocal(JavaTypeOf(file.name()));
  for (const std::string& type : signature.parameters) AddLocal(type);
  parameter_count_ = static_cast<int>(locals_.size());
}

int Assembler::AddLocal(const std::string& type) {
  locals_.push_back({type, slot_count_});
  slot_count_ += WordsOf(type);
  return static_cast<int>(locals_.size()) - 1;
}

void Assembler::Op(Opcode op, int growth) {
  code_ += static_cast<char>(op);
  height_ += growth;
  max_height_ = std::max(max_height_, height_);
}

void Assembler::OpWithIndex(Opcode op, int index, int growth) {
  Op(op, growth);
  AppendBigEndian(code_, index, 2);
}

void Assembler::Access(Opcode general, Opcode short_form, const Local& local,
                       int growth) {
  int offset = FamilyOffset(local.type);
  if (local.slot < 4)
    return Op(static_cast<Opcode>(short_form + 4 * offset + local.slot),
              growth);
  bool is_wide = local.slot > UINT8_MAX;
  if (is_wide) Op(kWide, 0);
  Op(static_cast<Opcode>(general + offset), growth);
  AppendBigEndian(code_, local.slot, is_wide ? 2 : 1);
}

void Assembler::Load(int local) {
  Access(kIload, kIload0, locals_[local], WordsOf(locals_[local].type));
}

void Assembler::Store(int local) {
  Access(kIstore, kIstore0, locals_[local], -WordsOf(locals_[local].type));
}

void Assembler::LoadParameters(int first) {
  for (int local = first; local < parameter_count_; ++local) Load(local);
}

void Assembler::PushPooled(int index) {
  if (index > UINT8_MAX) return OpWithIndex(kLdcW, index, 1);
  Op(kLdc, 1);
  code_ += static_cast<char>(index);
}

void Assembler::PushInt(int32_t value) {
  if (value >= -1 && value <= 5)
    return Op(static_cast<Opcode>(kIconst0 + value), 1);
  if (value != static_cast<int16_t>(value))
    return PushPooled(file_.pool().Integer(value));
  bool is_byte = value == static_cast<int8_t>(value);
  Op(is_byte ? kBipush : kSipush, 1);
  AppendBigEndian(code_, value, is_byte ? 1 : 2);
}

void Assembler::PushLong(int64_t value) {
  if (value == 0 || value == 1)
    return Op(static_cast<Opcode>(kLconst0 + value), 2);
  OpWithIndex(kLdc2W, file_.pool().Long(value), 2);
}

void Assembler::PushDouble(int64_t bits) {
  if (bits == 0) return Op(kDconst0, 2);
  OpWithIndex(kLdc2W, file_.pool().Double(bits), 2);
}

void Assembler::PushDefault(const std::string& type) {
  if (IsJavaReference(type)) return Op(kAconstNull, 1);
  if (type == "J") return PushLong(0);
  if (type == "D") return PushDouble(0);
  PushInt(0);
}

void Assembler::Pop(const std::string& type) {
  if (type != "V") Op(WordsOf(type) == 2 ? kPop2 : kPop, -WordsOf(type));
}

void Assembler::Swap(const std::string& type) {
  if (WordsOf(type) == 1) return Op(kSwap, 0);
  Op(kDupX2, 1);
  Op(kPop, -1);
}

void Assembler::Return(const std::string& type) {
  Op(type == "V" ? kReturnVoid
                 : static_cast<Opcode>(kIreturn + FamilyOffset(type)),
     -WordsOf(type));
}

void Assembler::Cast(const std::string& class_name) {
  if (class_name != kObjectClass)
    OpWithIndex(kCheckCast, file_.pool().Class(class_name), 0);
}

void Assembler::New(const std::string& class_name) {
  OpWithIndex(kNew, file_.pool().Class(class_name), 1);
  Op(kDup, 1);
}

void Assembler::NewArray(const std::string& element) {
  if (IsJavaReference(element))
    return OpWithIndex(kAnewArray, file_.pool().Class(JavaClassOf(element)), 0);
  constexpr int kBooleanCode = 4;
  Op(kNewArray, 0);
  code_ += static_cast<char>(kBooleanCode +
                             absl::string_view("ZCFDBSIJ").find(element[0]));
}

void Assembler::StoreElement(const std::string& element) {
  auto op = static_cast<Opcode>(kIastore + FamilyOffset(element));
  if (element == "B" || element == "Z") op = kBastore;
  if (element == "S") op = kSastore;
  Op(op, -2 - WordsOf(element));
}

void Assembler::Field(Opcode op, const std::string& owner,
                      const std::string& name, const std::string& type) {
  int value =
      op == kGetField || op == kGetStatic ? WordsOf(type) : -WordsOf(type);
  OpWithIndex(op, file_.pool().Field(owner, name, type),
              value - (op == kGetField || op == kPutField ? 1 : 0));
}

void Assembler::Invoke(Opcode op, const std::string& owner,
                       const std::string& name, const JavaSignature& signature,
                       bool of_interface) {
  int taken = op == kInvokeStatic ? 0 : 1;
  for (const std::string& type : signature.parameters) taken += WordsOf(type);
  OpWithIndex(
      op,
      file_.pool().Method(owner, name, signature.Descriptor(), of_interface),
      WordsOf(signature.result) - taken);
  if (op == kInvokeInterface) AppendBigEndian(code_, taken << 8, 2);
}

Assembler::Label Assembler::NewLabel() {
  label_positions_.push_back(-1);
  return static_cast<Label>(label_positions_.size()) - 1;
}

void Assembler::Bind(Label label) {
  label_positions_[label] = position();
  frames_[position()] = false;
  height_ = 0;
}

void Assembler::Refer(int instruction, Label target, int size) {
  references_.push_back({instruction, position(), size, target});
  code_.append(size, '\0');
}

void Assembler::Jump(Opcode op, Label target) {
  Op(op, -height_);
  Refer(position() - 1, target, 2);
}

void Assembler::Switch(Cases cases, Label otherwise) {
  std::sort(cases.begin(), cases.end());
  int start = position();
  bool is_dense =
      !cases.empty() &&
      int64_t{cases.back().first} - cases[0].first + 1 == cases.size();
  Op(is_dense ? kTableSwitch : kLookupSwitch, -1);
  code_.append(-position() & 3, '\0');
  Refer(start, otherwise, 4);
  if (is_dense) AppendBigEndian(code_, cases[0].first, 4);
  AppendBigEndian(code_, is_dense ? cases.back().first : cases.size(), 4);
  for (auto [key, target] : cases) {
    if (!is_dense) AppendBigEndian(code_, key, 4);
    Refer(start, target, 4);
  }
}

void Assembler::BeginHandler(int from, int to) {
  handlers_.push_back(Shorts({from, to, position(), 0}));
  frames_[position()] = true;
  height_ = 1;
  max_height_ = std::max(max_height_, height_);
}

void Assembler::SetLine(int line) {
  // A class file has no room for a later line, so it says nothing of one.
  if (line > UINT16_MAX) line = 0;
  if (lines_.empty() ? line != 0 : lines_.rbegin()->second != line)
    lines_[position()] = line;
}

std::string Assembler::TypeInfo(const std::string& type) {
  // In the order of `FamilyOffset`.
  std::string info(1, "\1\4\2\3\7"[FamilyOffset(type)]);
  return IsJavaReference(type)
             ? info + Shorts({file_.pool().Class(JavaClassOf(type))})
             : info;
}

std::string Assembler::StackMap() {
  constexpr int kShortFormLimit = 64;
  std::vector<std::string> frames;
  int previous = -1;
  for (auto [at, has_exception] : frames_) {
    int delta = at - std::exchange(previous, at) - 1;
    std::vector<std::string> stack;
    if (has_exception) stack.push_back(TypeInfo("Ljava/lang/Throwable;"));
    if (frames.empty()) {
      std::vector<std::string> locals;
      for (const Local& local : locals_) locals.push_back(TypeInfo(local.type));
      frames.push_back("\xff" + Shorts({delta}) + CountedList(locals) +
                       CountedList(stack));
    } else if (has_exception) {
      frames.push_back("\xf7" + Shorts({delta}) + stack[0]);
    } else {
      frames.push_back(delta < kShortFormLimit
                           ? std::string(1, static_cast<char>(delta))
                           : "\xfb" + Shorts({delta}));
    }
  }
  return CountedList(frames);
}

void Assembler::Finish() {
  if (position() > (references_.empty() ? UINT16_MAX : INT16_MAX))
    FailInternally("a method is too long");
  for (const Reference& reference : references_) {
    std::string offset;
    AppendBigEndian(offset,
                    label_positions_[reference.target] - reference.instruction,
                    reference.size);
    code_.replace(reference.at, reference.size, offset);
  }
  std::vector<std::string> lines;
  for (auto [at, line] : lines_) {
    if (at < position()) lines.push_back(Shorts({at, line}));
  }
  std::vector<std::string> attributes;
  if (!frames_.empty())
    attributes.push_back(file_.Attribute("StackMapTable", StackMap()));
  if (!lines.empty())
    attributes.push_back(
        file_.Attribute("LineNumberTable", CountedList(lines)));
  std::string content = Shorts({max_height_, slot_count_});
  AppendBigEndian(content, code_.size(), 4);
  file_.AddMethod(
      access_, name_, descriptor_,
      content + code_ + CountedList(handlers_) + CountedList(attributes));
}

}  // namespace dawn
