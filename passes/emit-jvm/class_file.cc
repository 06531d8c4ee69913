#include "passes/emit-jvm/class_file.h"

#include "absl/strings/str_cat.h"
#include "passes/lib/base/text.h"
#include "passes/lib/os/process_main.h"

namespace dawn {

void AppendBigEndian(std::string& out, uint64_t value, int size) {
  while (size-- > 0) out += static_cast<char>(value >> (8 * size));
}

std::string CountedList(const std::vector<std::string>& items) {
  std::string out;
  AppendBigEndian(out, items.size(), 2);
  for (const std::string& item : items) out += item;
  return out;
}

int ConstantPool::Add(const std::string& entry, int places) {
  auto [known, is_new] = indexes_.emplace(entry, next_);
  if (!is_new) return known->second;
  entries_ += entry;
  next_ += places;
  if (next_ > UINT16_MAX) FailInternally("a class has too many constants");
  return known->second;
}

// The JVM's own UTF-8: of UTF-16 units, and with two bytes for a NUL.
int ConstantPool::Encoded(const std::vector<uint32_t>& units) {
  std::string text;
  for (uint32_t unit : units) {
    if (unit == 0) {
      text += "\xc0\x80";
    } else {
      AppendCodePoint(static_cast<int32_t>(unit), text);
    }
  }
  if (text.size() > UINT16_MAX)
    FailInternally("a name is too long for a class file");
  std::string entry = "\1";
  AppendBigEndian(entry, text.size(), 2);
  return Add(entry + text);
}

int ConstantPool::Text(absl::string_view text) {
  std::vector<uint32_t> units;
  for (size_t at = 0; at < text.size();) {
    int32_t code_point = NextCodePoint(text, at);
    if (code_point > 0xffff) {
      units.insert(units.end(), {0xd7c0U + (code_point >> 10),
                                 0xdc00U + (code_point & 0x3ff)});
    } else {
      units.push_back(code_point < 0 ? 0xfffd : code_point);
    }
  }
  return Encoded(units);
}

int ConstantPool::ByteString(absl::string_view bytes) {
  std::vector<uint32_t> units;
  for (unsigned char byte : bytes) units.push_back(byte);
  return Linked(8, {Encoded(units)});
}

int ConstantPool::Integer(int32_t value) {
  std::string entry = "\3";
  AppendBigEndian(entry, value, 4);
  return Add(entry);
}

int ConstantPool::Long(int64_t value) {
  std::string entry = "\5";
  AppendBigEndian(entry, value, 8);
  return Add(entry, 2);
}

int ConstantPool::Double(int64_t bits) {
  std::string entry = "\6";
  AppendBigEndian(entry, bits, 8);
  return Add(entry, 2);
}

int ConstantPool::Linked(char tag, std::initializer_list<int> indexes) {
  std::string entry(1, tag);
  for (int index : indexes) AppendBigEndian(entry, index, 2);
  return Add(entry);
}

int ConstantPool::Member(char tag, const std::string& owner,
                         const std::string& name, const std::string& type) {
  return Linked(tag, {Class(owner), Linked(12, {Text(name), Text(type)})});
}

std::string ConstantPool::Bytes() const {
  std::string out;
  AppendBigEndian(out, next_, 2);
  return out + entries_;
}

std::string ClassFile::Member(int access, const std::string& name,
                              const std::string& type) {
  std::string out;
  for (int value : {access, pool_.Text(name), pool_.Text(type)})
    AppendBigEndian(out, value, 2);
  return out;
}

std::string ClassFile::Attribute(absl::string_view name,
                                 const std::string& content) {
  std::string out;
  AppendBigEndian(out, pool_.Text(name), 2);
  AppendBigEndian(out, content.size(), 4);
  return out + content;
}

void ClassFile::AddField(int access, const std::string& name,
                         const std::string& type) {
  fields_.push_back(Member(access, name, type) + CountedList({}));
}

void ClassFile::AddMethod(int access, const std::string& name,
                          const std::string& type, const std::string& code) {
  methods_.push_back(Member(access, name, type));
  methods_.back() += CountedList({Attribute("Code", code)});
}

void ClassFile::AddAbstractMethod(const std::string& name,
                                  const std::string& type) {
  is_interface_ = true;
  methods_.push_back(Member(kPublic | kAbstract, name, type) + CountedList({}));
}

ArtifactFile ClassFile::Finish(const std::string& source_path) {
  constexpr int kJava17 = 61;
  constexpr int kSuper = 0x20;
  constexpr int kInterface = 0x200;
  std::string body;
  for (int value :
       {kPublic | (is_interface_ ? kInterface | kAbstract : kFinal | kSuper),
        pool_.Class(name_), pool_.Class(superclass_),
        static_cast<int>(interfaces_.size())})
    AppendBigEndian(body, value, 2);
  for (const std::string& name : interfaces_)
    AppendBigEndian(body, pool_.Class(name), 2);
  std::vector<std::string> attributes;
  if (!source_path.empty()) {
    std::string index;
    AppendBigEndian(index, pool_.Text(source_path), 2);
    attributes.push_back(Attribute("SourceFile", index));
  }
  std::string head;
  AppendBigEndian(head, 0xCAFEBABE, 4);
  AppendBigEndian(head, kJava17, 4);
  return {name_ + ".class",
          absl::StrCat(head, pool_.Bytes(), body, CountedList(fields_),
                       CountedList(methods_), CountedList(attributes))};
}

}  // namespace dawn
