#include "passes/lib/diagnostics/diagnostics.h"

#include "gmock/gmock.h"

namespace dawn {
namespace {

TEST(Diagnostics, MarksLineUpAfterTabsAndWideCharacters) {
  std::string path = "src/a.dawn";
  std::string text = "\n\t文 oops\n";
  Reporter reporter(path, text);
  reporter.Error(Code::kUndefinedName, {6, 10}, "cause").hint = "cure";
  EXPECT_EQ(Render(reporter.diagnostics()[0]), R"(error[E0201]: cause
 --> src/a.dawn:2:4
  |
2 |     文 oops
  |        ^^^^
  = hint: cure
)");
}

TEST(Diagnostics, SortsByPlaceAndDropsRepeats) {
  std::vector<Diagnostic> all = {{"late", "", "", {"b", 9, 1}},
                                 {"other", "", "", {"a", 1, 1}},
                                 {"early", "", "", {"b", 2, 1}},
                                 {"repeat", "", "", {"b", 2, 1}}};
  SortDiagnostics(all);
  std::string order;
  for (const Diagnostic& diagnostic : all) order += diagnostic.code + " ";
  EXPECT_EQ(order, "early late other ");
}

}  // namespace
}  // namespace dawn
