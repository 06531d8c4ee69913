// Writes a class file for Java 17 (JVMS chapter 4).
#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/stream/stream.h"

namespace dawn {

inline constexpr char kObjectClass[] = "java/lang/Object";

// Appends the low `size` bytes of `value`, highest first.
void AppendBigEndian(std::string& out, uint64_t value, int size);

// Each method gives the index of an entry, which it adds if it is new.
class ConstantPool {
 public:
  // For UTF-8 text.
  int Text(absl::string_view text);
  // A String with one character for each byte, of which there are under 32,768.
  int ByteString(absl::string_view bytes);
  int Class(const std::string& name) { return Linked(7, {Text(name)}); }
  int Integer(int32_t value);
  int Long(int64_t value);
  int Double(int64_t bits);
  int Field(const std::string& owner, const std::string& name,
            const std::string& type) {
    return Member(9, owner, name, type);
  }
  int Method(const std::string& owner, const std::string& name,
             const std::string& type, bool of_interface) {
    return Member(of_interface ? 11 : 10, owner, name, type);
  }

  std::string Bytes() const;

 private:
  int Add(const std::string& entry, int places = 1);
  int Encoded(const std::vector<uint32_t>& units);
  int Linked(char tag, std::initializer_list<int> indexes);
  int Member(char tag, const std::string& owner, const std::string& name,
             const std::string& type);

  absl::flat_hash_map<std::string, int> indexes_;
  std::string entries_;
  int next_ = 1;
};

class ClassFile {
 public:
  enum Access { kPublic = 1, kStatic = 8, kFinal = 0x10, kAbstract = 0x400 };

  explicit ClassFile(std::string name, std::string superclass = kObjectClass,
                     std::vector<std::string> interfaces = {})
      : name_(std::move(name)),
        superclass_(std::move(superclass)),
        interfaces_(std::move(interfaces)) {}

  const std::string& name() const { return name_; }
  ConstantPool& pool() { return pool_; }

  void AddField(int access, const std::string& name, const std::string& type);
  // `code` is the content of a Code attribute.
  void AddMethod(int access, const std::string& name, const std::string& type,
                 const std::string& code);
  // Makes this an interface.
  void AddAbstractMethod(const std::string& name, const std::string& type);
  std::string Attribute(absl::string_view name, const std::string& content);

  // `source_path` is what stack traces show, if it is not empty.
  ArtifactFile Finish(const std::string& source_path = "");

 private:
  std::string Member(int access, const std::string& name,
                     const std::string& type);

  std::string name_;
  std::string superclass_;
  std::vector<std::string> interfaces_;
  bool is_interface_ = false;
  ConstantPool pool_;
  std::vector<std::string> fields_;
  std::vector<std::string> methods_;
};

// A count in two bytes, and then the items.
std::string CountedList(const std::vector<std::string>& items);

}  // namespace dawn
