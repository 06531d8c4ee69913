#include "passes/check/infer/locals.h"

#include <cstddef>

#include "gtest/gtest.h"

namespace dawn::check {
namespace {

TEST(Locals, AnInnerNameHidesAnOuterOneUntilItsScopeEnds) {
  TypedNode outer{.text = Symbol("x")};
  TypedNode inner{.text = Symbol("x")};
  TypedNode other{.text = Symbol("y")};
  Locals locals;
  locals.Add({&outer});
  size_t scope = locals.OpenScope();
  EXPECT_EQ(locals.Add({&inner}), nullptr);
  locals.Add({&other});
  EXPECT_EQ(locals.Find(Symbol("x"))->bind, &inner);
  EXPECT_EQ(locals.Visible().size(), 2);

  locals.CloseScope(scope);
  EXPECT_EQ(locals.Find(Symbol("x"))->bind, &outer);
  EXPECT_EQ(locals.Find(Symbol("y")), nullptr);
}

TEST(Locals, ASecondNameInOneScopeGivesTheFirst) {
  TypedNode first{.text = Symbol("x")};
  TypedNode second{.text = Symbol("x")};
  Locals locals;
  locals.Add({&first});
  locals.CloseScope(locals.OpenScope());
  const Local* clash = locals.Add({&second});
  ASSERT_NE(clash, nullptr);
  EXPECT_EQ(clash->bind, &first);
}

}  // namespace
}  // namespace dawn::check
