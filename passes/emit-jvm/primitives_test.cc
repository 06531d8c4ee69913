#include "passes/emit-jvm/primitives.h"

#include <set>

#include "gmock/gmock.h"
#include "passes/lib/jvm/class_reader.h"
#include "passes/lib/jvm/zip.h"
#include "passes/lib/os/files.h"

namespace dawn {
namespace {

TEST(JvmPrimitives, TheRuntimeHasEveryMethod) {
  std::vector<ArtifactFile> files =
      ReadZip(ReadFile("runtime-jvm/runtime.jar").value(), ".class").value();
  std::set<std::string> present;
  for (const ArtifactFile& file : files) {
    JavaClass declared = ReadClassFile(file.content).value().declared;
    for (const JavaMember& method : declared.methods)
      present.insert("static " + declared.name + " " + method.name + " " +
                     method.type);
  }
  int count = 0;
  for (const PrimitiveInfo& info : AllPrimitives()) {
    for (Layout layout :
         {Layout::kRef, Layout::kInt, Layout::kFloat, Layout::kByte}) {
      std::optional<JavaStep> method =
          RuntimeMethodFor(info.primitive, {layout});
      if (!method) continue;
      ++count;
      EXPECT_TRUE(present.contains(method->Text().str()))
          << method->Text().str();
    }
  }
  EXPECT_GT(count, 200);
}

}  // namespace
}  // namespace dawn
