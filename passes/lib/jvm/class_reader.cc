#include "passes/lib/jvm/class_reader.h"

#include "absl/container/flat_hash_map.h"
#include "ir-schema/base/status.h"
#include "passes/lib/jvm/byte_reader.h"

namespace dawn {
namespace {

enum Access {
  kPublic = 1,
  kStatic = 8,
  kVarargs = 0x80,
  kNative = 0x100,
  kInterface = 0x200,
  kAbstract = 0x400,
  kSynthetic = 0x1000
};

// The bytes that follow each tag of the constant pool. 0 for text, or no tag.
constexpr size_t kEntrySizes[] = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4,
                                  4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
constexpr int kTextTag = 1;
// A class file's major version, less this, is a JDK's release.
constexpr int kVersionOffset = 44;

using Attributes = absl::flat_hash_map<absl::string_view, absl::string_view>;

class ClassReader {
 public:
  explicit ClassReader(absl::string_view bytes) : in_(bytes) {}

  absl::StatusOr<ReadClass> Read() {
    if (in_.BigEndian(4) != 0xCAFEBABE)
      return Failure("it is not a class file");
    in_.Take(2);
    ReadClass read{.release = static_cast<int>(Short()) - kVersionOffset};
    RETURN_IF_ERROR(ReadPool());
    JavaClass& declared = read.declared;
    size_t access = Short();
    declared = {NameAt(Short()), (access & kPublic) != 0,
                (access & kInterface) != 0, (access & kAbstract) != 0};
    if (size_t superclass = Short(); superclass != 0)
      declared.supertypes.push_back(NameAt(superclass));
    for (size_t count = Short(); count > 0; --count)
      declared.supertypes.push_back(NameAt(Short()));
    declared.fields = ReadMembers(declared.name, kPublic | kStatic);
    declared.methods = ReadMembers(declared.name, kPublic);
    Attributes attributes = ReadAttributes();
    declared.generic_type = GenericType(attributes);
    declared.is_sealed = attributes.contains("PermittedSubclasses");
    read.exports = ReadExports(attributes["Module"]);
    if (!in_.ok() || declared.name.empty())
      return Failure("the class file is damaged");
    return read;
  }

 private:
  size_t Short() { return in_.BigEndian(2); }
  absl::string_view EntryAt(size_t index) const {
    return index < pool_.size() ? pool_[index] : "";
  }
  // Of a class or a package.
  std::string NameAt(size_t index) const {
    return std::string(EntryAt(ByteReader(EntryAt(index)).BigEndian(2)));
  }

  absl::Status ReadPool() {
    pool_.resize(Short());
    for (size_t i = 1; i < pool_.size(); ++i) {
      size_t tag = in_.BigEndian(1);
      size_t size = tag < std::size(kEntrySizes) ? kEntrySizes[tag] : 0;
      if (size == 0 && tag != kTextTag)
        return Failure("the class file is damaged");
      pool_[i] = in_.Take(tag == kTextTag ? Short() : size);
      // A long or a double takes two places.
      if (size == 8) ++i;
    }
    return absl::OkStatus();
  }

  Attributes ReadAttributes() {
    Attributes attributes;
    for (size_t count = Short(); count > 0; --count) {
      absl::string_view name = EntryAt(Short());
      attributes[name] = in_.Take(in_.BigEndian(4));
    }
    return attributes;
  }

  std::string GenericType(const Attributes& attributes) const {
    auto found = attributes.find("Signature");
    if (found == attributes.end()) return "";
    return std::string(EntryAt(ByteReader(found->second).BigEndian(2)));
  }

  std::vector<JavaMember> ReadMembers(const std::string& owner, size_t needed) {
    bool is_handle = owner == "java/lang/invoke/MethodHandle" ||
                     owner == "java/lang/invoke/VarHandle";
    std::vector<JavaMember> members;
    for (size_t count = Short(); count > 0; --count) {
      size_t access = Short();
      JavaMember member{std::string(EntryAt(Short())),
                        std::string(EntryAt(Short())), (access & kStatic) != 0,
                        (access & kAbstract) != 0, (access & kVarargs) != 0};
      member.generic_type = GenericType(ReadAttributes());
      member.is_polymorphic =
          is_handle && member.is_varargs && (access & kNative) != 0;
      if ((access & (needed | kSynthetic)) == needed)
        members.push_back(std::move(member));
    }
    return members;
  }

  std::vector<std::string> ReadExports(absl::string_view attribute) const {
    ByteReader module(attribute, 6);
    module.Take(6 * module.BigEndian(2));
    std::vector<std::string> packages;
    for (size_t count = module.BigEndian(2); count > 0; --count) {
      std::string package = NameAt(module.BigEndian(2));
      module.Take(2);
      if (module.Take(2 * module.BigEndian(2)).empty())
        packages.push_back(package);
    }
    return packages;
  }

  ByteReader in_;
  std::vector<absl::string_view> pool_;
};

}  // namespace

absl::StatusOr<ReadClass> ReadClassFile(absl::string_view bytes) {
  return ClassReader(bytes).Read();
}

}  // namespace dawn
