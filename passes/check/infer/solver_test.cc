#include "passes/check/infer/solver.h"

#include <vector>

#include "gtest/gtest.h"

namespace dawn::check {
namespace {

Type Thunk(const Row& row) { return FunctionType({}, UnitType(), row); }

class SolverTest : public testing::Test {
 protected:
  Type Unknown(const char* what = "this") {
    return solver_.NewType({{}, what});
  }

  Declarations declarations_;
  Variances variances_{declarations_};
  Source source_{.module = Symbol("main")};
  Generics generics_{.effects = {{Symbol("e")}}};
  Solver solver_{declarations_, variances_, source_, generics_};
};

TEST_F(SolverTest, LearnsTheUnknownsOnBothSides) {
  Type a = Unknown();
  Type b = Unknown();
  ASSERT_TRUE(
      solver_.Fits(TupleType({a, BoolType()}), TupleType({IntType(), b})));
  EXPECT_EQ(solver_.Resolve(TupleType({a, b})),
            TupleType({IntType(), BoolType()}));
}

TEST_F(SolverTest, AFailedAttemptTeachesNothing) {
  Type a = Unknown();
  Row row = solver_.NewRow();
  EXPECT_FALSE(solver_.Fits(TupleType({IntType(), Thunk(Row::Io()), IntType()}),
                            TupleType({a, Thunk(row), BoolType()})));
  EXPECT_EQ(solver_.Resolve(a), a);
  EXPECT_FALSE(solver_.Resolve(row).io);
}

TEST_F(SolverTest, ATypeCannotHoldItself) {
  Type a = Unknown();
  EXPECT_FALSE(solver_.Fits(a, TupleType({a, IntType()})));
}

TEST_F(SolverTest, EffectsWidenInAResultAndNarrowInAParameter) {
  Type pure = Thunk({});
  Type io = Thunk(Row::Io());
  EXPECT_TRUE(solver_.Fits(pure, io));
  EXPECT_FALSE(solver_.Fits(io, pure));
  Type takes_pure = FunctionType({pure}, UnitType());
  Type takes_io = FunctionType({io}, UnitType());
  EXPECT_TRUE(solver_.Fits(takes_io, takes_pure));
  EXPECT_FALSE(solver_.Fits(takes_pure, takes_io));
}

TEST_F(SolverTest, ARowGrowsUntilItIsClosed) {
  Row row = solver_.NewRow();
  EXPECT_TRUE(solver_.Fits(Thunk(Row::Io()), Thunk(row)));
  solver_.Close(row);
  EXPECT_EQ(solver_.Resolve(row), Row::Io());
  EXPECT_FALSE(
      solver_.Fits(Thunk(Row::OfLabel(Symbol("main.Ask"))), Thunk(row)));
}

TEST_F(SolverTest, IoCoversAVariableOnlyWhereTheEditionSaysSo) {
  Type variable = Thunk(Row::OfParameter(0));
  EXPECT_FALSE(solver_.Fits(variable, Thunk(Row::Io())));
  source_.edition =
      EditionNamed(EditionWith(Feature::kIoCoversVariables)).value();
  EXPECT_TRUE(solver_.Fits(variable, Thunk(Row::Io())));
}

TEST_F(SolverTest, OnlyItsOwnModuleSeesThroughAnOpaqueType) {
  TypeDeclaration own{.name = Symbol("main.Id"),
                      .form = TypeForm::kOpaque,
                      .target = IntType()};
  TypeDeclaration foreign = own;
  foreign.name = Symbol("other.Id");
  declarations_.Register(own);
  declarations_.Register(foreign);
  EXPECT_TRUE(solver_.Fits(IntType(), NamedType(own.name)));
  EXPECT_FALSE(solver_.Matches(IntType(), NamedType(own.name)));
  EXPECT_FALSE(solver_.Fits(IntType(), NamedType(foreign.name)));
}

TEST_F(SolverTest, SettlingNamesWhatStayedUnknown) {
  Type earlier = Unknown();
  int first = solver_.unknown_count();
  Type open = Unknown("the open one");
  Type unused = Unknown();
  solver_.DefaultToNever(unused);
  std::vector<Solver::Origin> origins = solver_.Settle(first);
  ASSERT_EQ(origins.size(), 1);
  EXPECT_STREQ(origins[0].what, "the open one");
  EXPECT_EQ(solver_.Resolve(open), ErrorType());
  EXPECT_EQ(solver_.Resolve(unused), NeverType());
  EXPECT_EQ(solver_.Resolve(earlier), earlier);
}

}  // namespace
}  // namespace dawn::check
