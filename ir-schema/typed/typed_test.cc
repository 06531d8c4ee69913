#include "ir-schema/typed/typed.h"

#include <string>
#include <utility>

#include "gtest/gtest.h"
#include "ir-schema/typed/views.h"

namespace dawn {
namespace {

// A function whose body is one node over the literal 0.
class TypedTest : public testing::Test {
 protected:
  TypedNode& BodyOfKind(TypedKind kind) {
    module_.text = "fn f() -> Int = none!";
    TypedNode* operand = Add({.kind = TypedKind::kLiteral, .type = IntType()});
    TypedNode* body =
        Add({.kind = kind,
             .line = 1,
             .type = IntType(),
             .children = module_.arena.Copy<TypedNode*>({operand}),
             .span = {16, 21}});
    module_.functions.push_back(
        {.name = Symbol("main.f$fallback"),
         .lambda = Add({.kind = TypedKind::kLambda,
                        .type = FunctionType({}, IntType()),
                        .children = module_.arena.Copy<TypedNode*>({body})}),
         .purpose = Purpose::kFallback,
         .owner = Symbol("main.f"),
         .source_name = Symbol("f")});
    return *body;
  }

  absl::StatusOr<TypedModule> ReadBackAfter(Stage stage) {
    return DecodeTyped(Encode(module_), stage);
  }
  std::string ErrorAfter(Stage stage) {
    return std::string(ReadBackAfter(stage).status().message());
  }

 private:
  TypedNode* Add(const TypedNode& node) { return module_.arena.New(node); }

  TypedModule module_;
};

TEST_F(TypedTest, SpansAndPurposesSurviveTheWire) {
  BodyOfKind(TypedKind::kUnwrap);
  absl::StatusOr<TypedModule> read = ReadBackAfter(Stage::kCheck);
  ASSERT_TRUE(read.ok()) << read.status();
  const TypedFunction& function = read->functions.at(0);
  Span span = LambdaNode(*function.lambda).body->span;
  EXPECT_EQ(read->text.substr(span.begin, span.end - span.begin), "none!");
  EXPECT_FALSE(function.lambda->has_span());
  EXPECT_EQ(function.purpose, Purpose::kFallback);
  EXPECT_EQ(function.owner.str(), "main.f");
  EXPECT_EQ(function.source_name.str(), "f");
}

TEST_F(TypedTest, RefusesASpanPastTheText) {
  ++BodyOfKind(TypedKind::kUnwrap).span.end;
  EXPECT_NE(ErrorAfter(Stage::kCheck).find("damaged"), std::string::npos);
}

TEST_F(TypedTest, RefusesAJavaCallWithNoStep) {
  BodyOfKind(TypedKind::kJavaCall).text = Symbol("size");
  EXPECT_NE(ErrorAfter(Stage::kCheck).find("needs a step into Java"),
            std::string::npos);
}

TEST_F(TypedTest, RefusesAfterDesugarWhatItRemoves) {
  TypedNode& body = BodyOfKind(TypedKind::kUnwrap);
  using enum TypedKind;
  for (auto [kind, text] : {std::pair(kUnwrap, ""),
                            {kDebug, "x"},
                            {kLibraryLiteral, ""},
                            {kLocated, ""},
                            {kCCall, "first"},
                            {kJavaCall, "static Owner name (J)J"},
                            {kJavaCast, "[B"}}) {
    body.kind = kind;
    body.text = Symbol(text);
    EXPECT_EQ(ErrorAfter(Stage::kCheck), "");
    EXPECT_NE(ErrorAfter(Stage::kDesugar), "");
  }
}

}  // namespace
}  // namespace dawn
