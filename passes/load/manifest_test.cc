#include "passes/load/manifest.h"

#include "gmock/gmock.h"

namespace dawn {
namespace {

TEST(Manifest, ReadsEveryKey) {
  std::vector<Diagnostic> errors;
  Manifest manifest = ParseManifest(
      "dawn.toml",
      "schema = 1\nname = 'app'\nedition = '0.67'\n[deps]\njson = '../json'",
      errors);
  EXPECT_TRUE(errors.empty());
  EXPECT_EQ(manifest.name, "app");
  EXPECT_EQ(manifest.edition, EditionNamed("0.67").value());
  ASSERT_EQ(manifest.dependencies.size(), 1);
  EXPECT_EQ(manifest.dependencies[0].path, "../json");
}

TEST(Manifest, PlacesAMisspeltKey) {
  std::vector<Diagnostic> errors;
  ParseManifest("dawn.toml", "schema = 1\nname = 'app'\neditoin = '0.67'",
                errors);
  ASSERT_EQ(errors.size(), 1);
  EXPECT_EQ(errors[0].location.ToString(), "dawn.toml:3:1");
  EXPECT_EQ(errors[0].hint, "did you mean `edition`?");
}

}  // namespace
}  // namespace dawn
