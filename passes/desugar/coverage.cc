// The walk goes in the order in which code runs, and remembers the line that it
// has reached. Code that starts on a later line gets a counter before it, so no
// call leaves tail position. A node that `check` made up has the span of the
// code around it, and so never starts a line.
#include "passes/desugar/coverage.h"

#include <algorithm>
#include <optional>

#include "absl/strings/strip.h"
#include "passes/desugar/coverage_map.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/lib/typed/typed_builder.h"

namespace dawn {
namespace {

using enum TypedKind;

// Where a node stands decides whether a lone name or literal counts as a line.
enum class Place {
  // A statement, a body, a branch, or an operand of an operator.
  kStep,
  // An argument, a field or an element.
  kPart,
};

bool CanStartLine(const TypedNode& node, Place place) {
  switch (node.kind) {
    case kLiteral:
    case kString:
    case kLocal:
    case kLibraryLiteral:
      return place == Place::kStep;
    // These only hold other nodes, or do not run them where they stand.
    case kNone:
    case kBlock:
    case kLabel:
    case kLambda:
    case kLocalFunction:
    case kControlArm:
    case kLocated:
    case kArgument:
    case kSpread:
    case kConditional:
    case kCarried:
    case kToJava:
    case kJavaArray:
    case kJavaCallback:
    // Patterns.
    case kWildcard:
    case kBind:
    case kConstructorPattern:
    case kListPattern:
    case kOrPattern:
      return false;
    default:
      return true;
  }
}

// The first offset from `at` that is not in space, a comment, or one of `also`.
size_t Skip(absl::string_view text, size_t at, const std::string& also = "") {
  while (true) {
    at = std::min(text.find_first_not_of(" \t\r\n" + also, at), text.size());
    if (at == text.size() || text[at] != '#') return at;
    at = text.find('\n', at);
  }
}

class Instrumenter {
 public:
  Instrumenter(TypedModule& module, TypedFunction& function,
               const Reporter& lines, CoverageMap& map, int& counter_count)
      : text_(module.text),
        lines_(lines),
        map_(map),
        counter_count_(counter_count),
        build_(module, function) {}

  // With no name, the function is only a part of another's declaration.
  void Run(const std::string& name) {
    TypedFunction& function = build_.function();
    TypedNode* body = LambdaNode(*function.lambda).body;
    if (name.empty())
      return SetBody(*function.lambda, Visit(body, Place::kStep));
    int counter = counter_count_++;
    map_.functions.push_back({function.location.line, counter, name});
    Reach(function.location.line, counter);
    SetBody(*function.lambda, Before(counter, Visit(body, Place::kStep)));
  }

 private:
  int LineOf(const TypedNode& node) const {
    return node.has_span() ? lines_.LineOf(node.span.begin) : 0;
  }

  // A handler's arm has no span of its own, but its block starts on its line.
  int FirstLineOfLambda(const TypedNode& lambda) const {
    const TypedNode& body = *LambdaNode(lambda).body;
    return LineOf(LineOf(lambda) <= line_ && body.Is(kBlock) ? body : lambda);
  }

  // Makes the counter that of the line, unless the walk is already there.
  void Reach(int line, int counter) {
    if (line <= line_) return;
    line_ = line;
    map_.lines.push_back({line, counter});
  }

  std::optional<int> NewCounterFor(int line) {
    if (line <= line_) return std::nullopt;
    Reach(line, counter_count_);
    return counter_count_++;
  }

  std::optional<int> NewCounterFor(const TypedNode& node, Place place) {
    return NewCounterFor(CanStartLine(node, place) ? LineOf(node) : 0);
  }

  // A constant may run the function too, and that is no run of a test.
  TypedNode* Hit(int counter) {
    static const Primitive kHit = FindPrimitive("coverage_hit")->primitive;
    return build_.If(
        UnitType(), build_.Prim(Primitive::kIsComptime, BoolType(), {}),
        build_.Unit(),
        build_.Prim(kHit, UnitType(), {build_.Int(map_.KeyOf(counter))}));
  }

  TypedNode* Before(std::optional<int> counter, TypedNode* node) {
    if (!counter) return node;
    build_.MoveTo(*node);
    return build_.Block({Hit(*counter)}, node);
  }

  TypedNode* After(TypedNode* node, std::optional<int> counter) {
    if (!counter) return node;
    build_.MoveTo(*node);
    TypedNodes statements;
    TypedNode* value = build_.Temporary(node, statements);
    statements.push_back(Hit(*counter));
    return build_.Block(statements, build_.Use(value));
  }

  TypedNode* Visit(TypedNode* node, Place place) {
    std::optional<int> counter = NewCounterFor(*node, place);
    return Before(counter, VisitInside(*node));
  }

  // For code that need not run, and so reaches no line for what comes after it.
  // Its first line may be one before its own, such as that of an arm's pattern.
  TypedNode* VisitAside(TypedNode* node, int first_line = 0) {
    int before = line_;
    std::optional<int> counter = NewCounterFor(first_line);
    node = Before(counter, Visit(node, Place::kStep));
    line_ = before;
    return node;
  }

  TypedNode* VisitBranch(TypedNode* node, CoverageMap::Decision& decision,
                         int first_line = 0) {
    int before = line_;
    int counter = counter_count_++;
    decision.branches.push_back({counter});
    Reach(first_line, counter);
    node = Before(counter, Visit(node, Place::kStep));
    line_ = before;
    return node;
  }

  // `desugar` must still see a chain of `++`, and an assertion's comparison.
  TypedNode* VisitOperand(TypedNode* node) {
    return node->Is(kBinary) ? VisitInside(*node) : Visit(node, Place::kStep);
  }

  // Gives what replaces the node.
  TypedNode* VisitInside(TypedNode& node) {
    absl::Span<TypedNode*> children = node.children;
    switch (node.kind) {
      case kBlock:
        VisitBlock(node);
        break;
      case kLambda:
        children.back() = VisitAside(children.back(), FirstLineOfLambda(node));
        break;
      case kIf:
      case kStagedIf:
        VisitIf(node);
        break;
      case kMatch:
        VisitMatch(node);
        break;
      case kPropagate:
        return VisitPropagate(node);
      case kBinary:
        VisitBinary(node);
        break;
      case kAssert:
        children[0] = VisitOperand(children[0]);
        break;
      case kConditional:
        children[0] = Visit(children[0], Place::kStep);
        children[1] = VisitAside(children[1]);
        VisitInside(*children[2]);
        break;
      case kHandle:
        VisitHandle(node);
        break;
      case kCall:
      case kApply:
      case kPerform:
      case kConstruct:
      case kJavaCall:
        VisitCall(node);
        break;
      case kLet:
      case kAssign:
        children.back() = Visit(children.back(), Place::kStep);
        break;
      case kJavaCallback:
        children[0] = Visit(children[0], Place::kPart);
        break;
      case kLibraryLiteral:
      case kCarried:
        break;
      default:
        for (TypedNode*& child : children) child = Visit(child, Place::kPart);
    }
    return &node;
  }

  // A counter goes beside its statement, which keeps a `let` in its block.
  void VisitBlock(TypedNode& block) {
    TypedNodes steps;
    for (TypedNode* step : block.children) {
      build_.MoveTo(*step);
      if (std::optional<int> counter = NewCounterFor(*step, Place::kStep))
        steps.push_back(Hit(*counter));
      steps.push_back(VisitInside(*step));
    }
    build_.SetChildren(block, steps);
  }

  void VisitIf(TypedNode& node) {
    CoverageMap::Decision decision{line_};
    node.children[0] = Visit(node.children[0], Place::kStep);
    for (TypedNode*& branch : node.children.subspan(1, 2))
      branch = VisitBranch(branch, decision);
    map_.decisions.push_back(std::move(decision));
  }

  void VisitMatch(TypedNode& node) {
    CoverageMap::Decision decision{line_};
    node.children[0] = Visit(node.children[0], Place::kStep);
    int before = line_;
    for (TypedNode* arm : MatchNode(node).arms) {
      auto [pattern, guard, body] = ArmNode(*arm);
      // `check` makes a guard of its own for a pattern that needs a call.
      if (guard != nullptr && guard->span.begin >= pattern->span.end)
        arm->children[1] = Visit(guard, Place::kStep);
      arm->children[2] = VisitBranch(body, decision, LineOf(*pattern));
      line_ = before;
    }
    if (decision.branches.size() > 1)
      map_.decisions.push_back(std::move(decision));
  }

  // It fails as often as it is tried and does not pass.
  TypedNode* VisitPropagate(TypedNode& node) {
    TypedNode* operand = Visit(OperandOf(node), Place::kPart);
    int tried = counter_count_++;
    int passed = counter_count_++;
    node.children[0] = After(operand, tried);
    map_.decisions.push_back({line_, {{passed}, {tried, passed}}});
    return After(&node, passed);
  }

  void VisitBinary(TypedNode& node) {
    BinaryNode binary(node);
    node.children[0] = VisitOperand(binary.left);
    int before = line_;
    node.children[1] = VisitOperand(binary.right);
    if (binary.op == "&&" || binary.op == "||") line_ = before;
  }

  // The cells must stay `let`s, and the arms a tuple.
  void VisitHandle(TypedNode& node) {
    HandleNode handle(node);
    for (TypedNode* cell : handle.cells) VisitInside(*cell);
    VisitInside(*handle.arms);
    node.children.back() = Visit(handle.rest, Place::kStep);
  }

  // In `x |> f` and `x.f()`, the line of `f` is reached once `x` has a value.
  void VisitCall(TypedNode& call) {
    size_t first = call.Is(kApply) ? 1 : 0;
    for (size_t i = 0; i < call.children.size(); ++i) {
      TypedNode*& child = call.children[i];
      // A function value that stands after its argument.
      if (i < first && call.children.size() > 1 &&
          child->span.begin > call.children[1]->span.begin) {
        int before = line_;
        VisitInside(*child);
        line_ = before;
        continue;
      }
      bool is_receiver = i == first && CanStartLine(*child, Place::kStep);
      int next_line = is_receiver ? LineOfLink(call, *child) : 0;
      child = Visit(child, Place::kPart);
      child = After(child, NewCounterFor(next_line));
    }
  }

  // The line of what follows the `|>` or the dot after `receiver`, or else 0.
  int LineOfLink(const TypedNode& call, const TypedNode& receiver) const {
    size_t at = Skip(text_, receiver.span.end, ")");
    absl::string_view rest = text_.substr(at);
    if (at >= call.span.end ||
        !(absl::ConsumePrefix(&rest, "|>") || absl::ConsumePrefix(&rest, ".")))
      return 0;
    return lines_.LineOf(Skip(text_, text_.size() - rest.size()));
  }

  absl::string_view text_;
  const Reporter& lines_;
  CoverageMap& map_;
  int& counter_count_;
  TypedBuilder build_;
  int line_ = 0;
};

// Nothing for a function that is not to be counted.
std::optional<std::string> NameInReport(const TypedModule& module,
                                        const TypedFunction& function) {
  if (AnyNode(*function.lambda,
              [](const TypedNode& node) { return node.Is(kCCall); }))
    return std::nullopt;
  switch (function.purpose) {
    case Purpose::kFunction:
    case Purpose::kDefaultBody:
    case Purpose::kFallback:
      return function.source_name.str();
    case Purpose::kMethod:
      return function.name.str().substr(module.module.str().size() + 1);
    case Purpose::kDefaultArgument:
      return "";
    default:
      return std::nullopt;
  }
}

}  // namespace

void AddCounters(TypedModule& module) {
  Reporter lines(module.path, module.text);
  // Two modules' keys meet only if the hashes of their names nearly do.
  CoverageMap map{
      .path = module.path,
      .first_key = static_cast<int64_t>(StableHash(module.module.str()) >> 2)};
  int counter_count = 0;
  for (TypedFunction& function : module.functions) {
    if (std::optional<std::string> name = NameInReport(module, function))
      Instrumenter(module, function, lines, map, counter_count).Run(*name);
  }
  if (counter_count == 0) return;

  TypedFunction& constant = module.functions.emplace_back(
      TypedFunction{.name = CoverageMap::NameIn(module.module),
                    .role = Role::kComptime,
                    .location = {module.path, 1, 1},
                    .purpose = Purpose::kConstant,
                    .source_name = Symbol("$coverage")});
  TypedBuilder build(module, constant);
  constant.lambda = build.Lambda({}, build.String(map.Encode()), StringType());
}

}  // namespace dawn
