#include "passes/check/exhaustiveness/exhaustiveness.h"

#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "passes/lib/typed/typed_builder.h"

namespace dawn {
namespace {

using Texts = std::vector<std::string>;

// Knows `type Shape = Dot | Lamp(on: Bool)`.
class ExhaustivenessTest : public testing::Test {
 protected:
  ExhaustivenessTest() { declarations_.Register(declaration_); }

  TypedNode* Dot() {
    return build_.Node(TypedKind::kConstructorPattern, shape_, {}, 0);
  }
  TypedNode* Lamp(TypedNode* on) {
    return build_.Node(TypedKind::kConstructorPattern, shape_, {on}, 1);
  }
  TypedNode* Pair(TypedNode* first, TypedNode* second) {
    return build_.Node(TypedKind::kConstructorPattern,
                       TupleType({first->type, second->type}), {first, second});
  }
  TypedNode* AnyBool() { return build_.Wildcard(BoolType()); }
  Texts Missing(const TypedNodes& patterns) {
    return FindUncovered(declarations_, patterns[0]->type, patterns).missing;
  }

  TypeDeclaration declaration_{
      .name = Symbol("main.Shape"),
      .constructors = {{Symbol("Dot")},
                       {Symbol("Lamp"), {{Symbol("on"), BoolType()}}}}};
  Type shape_ = NamedType(declaration_.name);
  Declarations declarations_;
  TypedModule module_;
  TypedFunction function_;
  TypedBuilder build_{module_, function_};
};

TEST_F(ExhaustivenessTest, NamesTheMissingConstructor) {
  EXPECT_EQ(Missing({Dot()}), Texts{"Lamp(_)"});
  EXPECT_EQ(Missing({Dot(), Lamp(AnyBool())}), Texts{});
}

TEST_F(ExhaustivenessTest, LooksIntoFields) {
  EXPECT_EQ(Missing({Dot(), Lamp(build_.Bool(true))}), Texts{"Lamp(false)"});
}

TEST_F(ExhaustivenessTest, ColumnsAreNotIndependent) {
  EXPECT_EQ(Missing({Pair(build_.Bool(true), AnyBool()),
                     Pair(AnyBool(), build_.Bool(true))}),
            Texts{"(false, false)"});
}

TEST_F(ExhaustivenessTest, AlternativesCountOneByOne) {
  TypedNode* either = build_.Node(TypedKind::kOrPattern, shape_,
                                  {Dot(), Lamp(build_.Bool(false))});
  EXPECT_EQ(Missing({either}), Texts{"Lamp(true)"});
}

TEST_F(ExhaustivenessTest, IntegersAreNeverAllListed) {
  EXPECT_EQ(Missing({build_.Int(0), build_.Int(1)}), Texts{"2"});
}

TEST_F(ExhaustivenessTest, TheArmsToAddAreSpelledByTheCaller) {
  auto qualified = [](const TypeDeclaration& type, int tag) {
    return "shapes." + type.constructors[tag].name.str();
  };
  EXPECT_EQ(PatternsToAdd(declarations_, shape_, {Lamp(build_.Bool(true))},
                          qualified),
            (Texts{"shapes.Lamp(false)", "shapes.Dot"}));
}

}  // namespace
}  // namespace dawn
