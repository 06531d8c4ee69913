#include "ir-schema/typed/type.h"

#include "gmock/gmock.h"

namespace dawn {
namespace {

TEST(Type, EqualTypesAreOnePointer) {
  EXPECT_EQ(TupleType({IntType(), BoolType()}),
            TupleType({IntType(), BoolType()}));
  EXPECT_NE(FunctionType({}, IntType()),
            FunctionType({}, IntType(), Row::Io()));
}

TEST(Type, ABasicTypeIsTheInternedOne) {
  EXPECT_EQ(Intern({.kind = TypeKind::kInt}), IntType());
  EXPECT_TRUE(ErrorType()->has_error);
  EXPECT_TRUE(Intern({.kind = TypeKind::kUnknown})->has_unknown);
}

TEST(Row, EqualSetsAreEqualHoweverTheyWereMade) {
  Row row = Row::OfParameter(2);
  row.Add({.parameters = {0, 1}});
  EXPECT_THAT(std::vector(row.parameters.begin(), row.parameters.end()),
              testing::ElementsAre(0, 1, 2));
  EXPECT_EQ(row.Without({.parameters = {0, 2, 3}}), Row::OfParameter(1));
  row.parameters.RemoveIf([](int index) { return index < 3; });
  EXPECT_TRUE(row.empty());
}

TEST(Symbol, TextsThatDifferInOneByteStayApart) {
  for (size_t size = 1; size <= 20; ++size) {
    for (size_t at = 0; at < size; ++at) {
      for (char byte : {'a', 'b', '\0'}) {
        std::string text(size, 'a');
        text[at] = byte;
        EXPECT_EQ(Symbol(text).str(), text);
      }
    }
  }
}

TEST(Type, SubstitutionReachesRows) {
  Generics generics{{{Symbol("T")}}, {{Symbol("e")}}};
  Type type = FunctionType({ParameterType(0)}, UnitType(), Row::OfParameter(0));
  EXPECT_EQ(Print(type, generics), "fn(T) -> Unit !e");
  Substitution arguments{{IntType()},
                         {{.io = true, .labels = {Symbol("m.Ask")}}}};
  EXPECT_EQ(Print(arguments.Apply(type), {}), "fn(Int) -> Unit !(Ask | io)");
}

}  // namespace
}  // namespace dawn
