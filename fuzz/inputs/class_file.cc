// Class files, JDK images, and the index that `java-index` makes of them.

#include "fuzz/inputs/harness.h"
#include "passes/java-index/jdk_image.h"
#include "passes/lib/jvm/class_reader.h"

namespace dawn {

void Feed(const std::string& input) {
  ReadJdkImage(input).IgnoreError();
  absl::StatusOr<ReadClass> read = ReadClassFile(input);
  if (!read.ok()) return;
  JavaIndex index;
  Require(index.Add(EncodeJavaIndex({read->declared})));
  const JavaClass* found = index.Find(read->declared.name);
  Require(found != nullptr &&
              found->methods.size() == read->declared.methods.size(),
          "a class that was read is in its index");
  for (const JavaMember& method : found->methods) {
    std::optional<JavaSignature> signature = JavaSignature::Parse(method.type);
    if (!signature) continue;
    Require(signature->Descriptor() == method.type,
            "a descriptor is written as it was read");
    for (const std::string& type : signature->parameters) JavaSimpleName(type);
  }
}

}  // namespace dawn
