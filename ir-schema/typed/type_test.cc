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
