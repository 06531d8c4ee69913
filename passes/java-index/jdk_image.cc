#include "passes/java-index/jdk_image.h"

#include <zlib.h>

#include <array>
#include <map>
#include <set>

#include "ir-schema/base/status.h"
#include "passes/lib/jvm/byte_reader.h"
#include "passes/lib/jvm/class_reader.h"

namespace dawn {
namespace {

// The attributes of a resource. A name is an offset into the image's strings.
enum Attribute {
  kEnd,
  kModule,
  kFolder,
  kBaseName,
  kExtension,
  kOffset,
  kCompressedSize,
  kSize
};
using Resource = std::array<uint64_t, 32>;

absl::StatusOr<std::string> Inflate(absl::string_view data, size_t size) {
  constexpr size_t kLargestClass = size_t{1} << 28;
  if (size > kLargestClass) return Failure("a class is larger than 256 MiB");
  std::string out(size, '\0');
  uLongf filled = size;
  if (uncompress(reinterpret_cast<Bytef*>(out.data()), &filled,
                 reinterpret_cast<const Bytef*>(data.data()),
                 data.size()) != Z_OK ||
      filled != size)
    return Failure("a class's compressed data is damaged");
  return out;
}

class Image {
 public:
  absl::Status Open(absl::string_view bytes) {
    ByteReader in(bytes);
    if (in.LittleEndian(4) != 0xCAFEDADA)
      return Failure("it is not a JDK's image");
    in.Take(12);
    size_t count = in.LittleEndian(4);
    size_t locations_size = in.LittleEndian(4);
    size_t strings_size = in.LittleEndian(4);
    in.Take(4 * count);
    ByteReader offsets(in.Take(4 * count));
    absl::string_view locations = in.Take(locations_size);
    strings_ = in.Take(strings_size);
    if (!in.ok()) return Failure("it is cut short");
    contents_ = bytes.substr(strings_.data() + strings_.size() - bytes.data());
    for (size_t i = 0; i < count; ++i) {
      Resource resource =
          ReadResource(ByteReader(locations, offsets.LittleEndian(4)));
      if (Text(resource[kExtension]) != "class") continue;
      std::string base = Text(resource[kBaseName]);
      if (base == "module-info") {
        modules_.push_back(resource);
      } else {
        classes_.emplace(Text(resource[kFolder]) + "/" + base, resource);
      }
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<JavaClass>> ReadClasses() const {
    std::set<std::string> exported;
    for (const Resource& module : modules_) {
      ASSIGN_OR_RETURN(ReadClass read, Read(module));
      exported.insert(read.exports.begin(), read.exports.end());
    }
    auto is_exported = [&](const std::string& name) {
      return exported.contains(name.substr(0, name.rfind('/')));
    };
    // Each with whether another class inherits from it.
    std::vector<std::pair<std::string, bool>> pending;
    for (const auto& entry : classes_) {
      if (is_exported(entry.first)) pending.emplace_back(entry.first, false);
    }
    std::set<std::string> kept;
    std::vector<JavaClass> classes;
    while (!pending.empty()) {
      auto [name, is_inherited] = std::move(pending.back());
      pending.pop_back();
      auto resource = classes_.find(name);
      if (resource == classes_.end() || kept.contains(name)) continue;
      ASSIGN_OR_RETURN(ReadClass read, Read(resource->second));
      read.declared.is_public = read.declared.is_public && is_exported(name);
      if (!read.declared.is_public && !is_inherited) continue;
      kept.insert(name);
      if (name == "java/lang/Object") read.declared.release = read.release;
      for (const std::string& supertype : read.declared.supertypes)
        pending.emplace_back(supertype, true);
      classes.push_back(std::move(read.declared));
    }
    return classes;
  }

 private:
  static Resource ReadResource(ByteReader in) {
    Resource resource{};
    for (uint64_t head = in.BigEndian(1); head >> 3 != kEnd;
         head = in.BigEndian(1))
      resource[head >> 3] = in.BigEndian((head & 7) + 1);
    return resource;
  }

  std::string Text(size_t offset) const {
    absl::string_view rest = strings_.substr(std::min(offset, strings_.size()));
    return std::string(rest.substr(0, rest.find('\0')));
  }

  absl::StatusOr<ReadClass> Read(const Resource& resource) const {
    ByteReader in(contents_, resource[kOffset]);
    if (resource[kCompressedSize] == 0)
      return ReadClassFile(in.Take(resource[kSize]));
    in.Take(4);
    size_t stored_size = in.LittleEndian(8);
    size_t size = in.LittleEndian(8);
    std::string method = Text(in.LittleEndian(4));
    in.Take(5);
    if (method != "zip" || size != resource[kSize])
      return Failure(
          "jlink compressed it with string sharing, which cannot be read: use "
          "a whole JDK");
    ASSIGN_OR_RETURN(std::string bytes, Inflate(in.Take(stored_size), size));
    return ReadClassFile(bytes);
  }

  absl::string_view strings_;
  absl::string_view contents_;
  std::vector<Resource> modules_;
  std::map<std::string, Resource> classes_;
};

}  // namespace

absl::StatusOr<std::vector<JavaClass>> ReadJdkImage(absl::string_view image) {
  Image reader;
  RETURN_IF_ERROR(reader.Open(image));
  return reader.ReadClasses();
}

}  // namespace dawn
