#include "passes/lib/jvm/zip.h"

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"

namespace dawn {
namespace {

std::string Sample() {
  return WriteZip({{"p/", ""},
                   {"p/Größe.class", "one"},
                   {"notes.txt", "two"},
                   {"Empty.CLASS", ""}})
      .value();
}

std::string ClassesIn(const std::string& jar) {
  absl::StatusOr<std::vector<ArtifactFile>> files = ReadZip(jar, ".class");
  if (!files.ok()) return "refused";
  std::string listing;
  for (const auto& [name, content] : *files)
    absl::StrAppend(&listing, name, "=", content, ";");
  return listing;
}

struct Surroundings {
  std::string before;
  std::string after;
};
using SurroundedZipTest = testing::TestWithParam<Surroundings>;

TEST_P(SurroundedZipTest, GivesTheChosenFiles) {
  EXPECT_EQ(ClassesIn(GetParam().before + Sample() + GetParam().after),
            "p/Größe.class=one;Empty.CLASS=;");
}

INSTANTIATE_TEST_SUITE_P(
    Zip, SurroundedZipTest,
    testing::Values(Surroundings{}, Surroundings{.before = "#!/bin/sh\n"},
                    Surroundings{.after = std::string(60000, ' ')},
                    Surroundings{.after = "PK\5\6" + std::string(30, '\0')}));

TEST(ZipTest, MayBeEmpty) { EXPECT_EQ(ClassesIn(WriteZip({}).value()), ""); }

TEST(ZipTest, IsRefusedWhereverItIsCut) {
  std::string jar = Sample();
  for (size_t size = 0; size < jar.size(); ++size) {
    EXPECT_EQ(ClassesIn(jar.substr(0, size)), "refused") << size;
    EXPECT_FALSE(HasZipDirectory(jar.substr(0, size))) << size;
  }
  EXPECT_TRUE(HasZipDirectory(jar));
}

}  // namespace
}  // namespace dawn
