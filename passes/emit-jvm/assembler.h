// Assembles one method.
//
// Each local keeps one type throughout, and has a value before the first label,
// and the stack is empty at every jump. So all stack map frames are the same.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "ir-schema/java/java.h"
#include "passes/emit-jvm/class_file.h"
#include "passes/emit-jvm/opcodes.h"

namespace dawn {

class Assembler {
 public:
  using Label = int;
  using Cases = std::vector<std::pair<int32_t, Label>>;

  // The parameters are the first locals, after `this` if the method has one.
  Assembler(ClassFile& file, int access, std::string name,
            const JavaSignature& signature);

  // Locals are numbered in the order of their declaration.
  int AddLocal(const std::string& type);
  void Load(int local);
  void Store(int local);
  // Loads the locals from `first` to the last parameter.
  void LoadParameters(int first = 0);

  // `growth` is the change in the stack's height, in words.
  void Op(Opcode op, int growth);
  void PushInt(int32_t value);
  void PushLong(int64_t value);
  void PushDouble(int64_t bits);
  void PushByteString(absl::string_view bytes) {
    PushPooled(file_.pool().ByteString(bytes));
  }
  // Zero or null.
  void PushDefault(const std::string& type);
  void Pop(const std::string& type);
  // Brings up a value of that type from under a reference.
  void Swap(const std::string& type);
  void Return(const std::string& type);

  void Cast(const std::string& class_name);
  // Leaves it twice on the stack, ready for its constructor.
  void New(const std::string& class_name);
  void NewArray(const std::string& element);
  void StoreElement(const std::string& element);
  void Field(Opcode op, const std::string& owner, const std::string& name,
             const std::string& type);
  void Invoke(Opcode op, const std::string& owner, const std::string& name,
              const JavaSignature& signature, bool of_interface = false);

  Label NewLabel();
  void Bind(Label label);
  // Takes the operands that `op` compares.
  void Jump(Opcode op, Label target);
  void Switch(Cases cases, Label otherwise);
  int position() const { return static_cast<int>(code_.size()); }
  // Starts the code that catches what is thrown between the two positions.
  void BeginHandler(int from, int to);

  // The source line of what follows.
  void SetLine(int line);

  // Adds the method to its class.
  void Finish();

 private:
  struct Local {
    std::string type;
    int slot;
  };
  struct Reference {
    // Where the instruction starts, and where its offset goes.
    int instruction;
    int at;
    int size;
    Label target;
  };

  void OpWithIndex(Opcode op, int index, int growth);
  void PushPooled(int index);
  void Access(Opcode general, Opcode short_form, const Local& local,
              int growth);
  void Refer(int instruction, Label target, int size);
  std::string TypeInfo(const std::string& type);
  std::string StackMap();

  ClassFile& file_;
  int access_;
  std::string name_;
  std::string descriptor_;
  std::vector<Local> locals_;
  int parameter_count_;
  int slot_count_ = 0;
  int height_ = 0;
  int max_height_ = 0;
  std::string code_;
  std::vector<int> label_positions_;
  std::vector<Reference> references_;
  // Each position that needs a frame, with whether an exception arrives there.
  std::map<int, bool> frames_;
  std::vector<std::string> handlers_;
  std::map<int, int> lines_;
};

}  // namespace dawn
