#include "passes/match/decision_tree.h"

#include <algorithm>

namespace dawn {
namespace {

using Join = FlowBuilder::Join;

void AppendBound(const TypedNode& pattern, std::vector<LocalId>& locals) {
  if (pattern.Is(TypedKind::kBind)) locals.push_back(LocalOf(pattern));
  for (const TypedNode* child : pattern.children) {
    AppendBound(*child, locals);
    // Every alternative binds the same locals, so the first speaks for all.
    if (pattern.Is(TypedKind::kOrPattern)) break;
  }
}

bool Binds(const TypedNode* pattern) {
  return pattern != nullptr && pattern->Is(TypedKind::kBind);
}

// Null unless it is a list pattern with a rest.
const TypedNode* RestOf(const TypedNode* pattern) {
  return pattern != nullptr && pattern->Is(TypedKind::kListPattern)
             ? ListPatternNode(*pattern).rest
             : nullptr;
}

}  // namespace

std::vector<LocalId> BoundLocals(const TypedNode& pattern) {
  std::vector<LocalId> locals;
  AppendBound(pattern, locals);
  return locals;
}

void DecisionTree::Build(Var value, std::vector<Arm>& arms, Join& no_match) {
  std::vector<Clause> clauses;
  clauses.reserve(arms.size());
  for (Arm& arm : arms) clauses.push_back({{arm.pattern}, {}, &arm});
  // Start from a matrix of one column, with a budget linear in its rows.
  budget_ = 200 + 20 * static_cast<int64_t>(arms.size());
  Compile({value}, std::move(clauses), no_match);
}

// Maranget's compilation of a pattern matrix. Each clause is a row, and each of
// `values` is a column. One step tests a column, and goes on in each case with
// the rows that can still match, and with that case's fields as new columns:
//
//   (Some(0), _)  -> a                     (0, _)     -> a
//   (None, _)     -> b     case Some:
//   (_, true)     -> c                     (_, true)  -> c
void DecisionTree::Compile(const Vars& values, std::vector<Clause> clauses,
                           Join& no_match) {
  if (clauses.empty()) return flow_.JumpTo(no_match);
  // Choose the leftmost column that the first clause asks something of. If
  // there is none, that clause has matched, and hides all that follow it.
  const std::vector<const TypedNode*>& first = clauses[0].patterns;
  size_t at =
      std::find_if_not(first.begin(), first.end(), IsWildcard) - first.begin();
  if (at == first.size()) return Succeed(values, clauses[0]);
  Type type = first[at]->type;
  Var value = values[at];

  // A tree copies a wildcard's clause into every case, which can explode. Past
  // the budget, such clauses are tried afterwards instead, and may test again.
  budget_ -= static_cast<int64_t>(clauses.size());
  auto is_wildcard = [&](const Clause& clause) {
    return IsWildcard(clause.patterns[at]);
  };
  auto wildcard = std::find_if(clauses.begin(), clauses.end(), is_wildcard);
  int64_t wildcards = std::count_if(wildcard, clauses.end(), is_wildcard);
  int64_t copies =
      wildcards * (static_cast<int64_t>(clauses.size()) - wildcards);
  bool is_over_budget = budget_ < 0 || copies > 10 * budget_ + 10000;
  // Each alternative would copy the rest of its clause, too.
  bool is_forked = is_over_budget && first[at]->Is(TypedKind::kOrPattern) &&
                   !std::all_of(first.begin() + static_cast<int>(at) + 1,
                                first.end(), IsWildcard);
  if (is_forked || (is_over_budget && wildcards > 0)) {
    auto end = is_forked ? clauses.begin() + 1 : wildcard;
    std::vector<Clause> sooner(clauses.begin(), end);
    clauses.erase(clauses.begin(), end);
    Join later = flow_.NewJoin();
    if (!is_forked || MatchAlone(value, sooner[0], at, later))
      Compile(values, std::move(sooner), later);
    if (flow_.Enter(later)) Compile(values, std::move(clauses), no_match);
    return;
  }

  // Give each alternative of an or-pattern a row of its own.
  std::vector<const TypedNode*> patterns;
  std::vector<const Clause*> owners;
  for (const Clause& clause : clauses) {
    for (const TypedNode* alternative : Alternatives(clause.patterns[at])) {
      patterns.push_back(alternative);
      owners.push_back(&clause);
    }
  }
  // Group the rows by constructor, literal or length, and branch on the value.
  PatternColumn column(declarations_, type, patterns);
  std::optional<PatternCase> others = column.OtherValues();
  std::vector<Join> joins = Test(value, type, column);
  for (size_t i = 0; i < joins.size(); ++i) {
    if (!flow_.Enter(joins[i])) continue;
    const PatternCase& one =
        i < column.cases().size() ? column.cases()[i] : others.value();
    // Specialise the matrix to this case: a row's pattern in the tested column
    // makes its bindings, and gives way to the patterns of its fields.
    std::vector<Clause> next;
    std::vector<bool> is_read(one.field_types.size());
    for (int row : one.rows) {
      const TypedNode* pattern = patterns[row];
      Clause& clause = next.emplace_back(*owners[row]);
      if (Binds(pattern)) clause.bindings.push_back({LocalOf(*pattern), value});
      if (const TypedNode* rest = RestOf(pattern); Binds(rest))
        clause.bindings.push_back({LocalOf(*rest), value, pattern});
      std::vector<const TypedNode*> fields = column.FieldPatterns(pattern, one);
      for (size_t f = 0; f < fields.size(); ++f)
        is_read[f] = is_read[f] || Binds(fields[f]) || !IsWildcard(fields[f]);
      clause.patterns.insert(
          clause.patterns.erase(clause.patterns.begin() + static_cast<int>(at)),
          fields.begin(), fields.end());
    }
    // Load only the fields that some row tests or binds, and go on with them in
    // place of the value.
    Vars fields;
    for (int f = 0; f < is_read.size(); ++f)
      fields.push_back(is_read[f] ? LoadField(value, type, one, f) : kNoVar);
    Vars next_values = values;
    next_values.insert(next_values.erase(next_values.begin() + at),
                       fields.begin(), fields.end());
    Compile(next_values, std::move(next), no_match);
  }
}

bool DecisionTree::MatchAlone(Var value, Clause& clause, size_t at,
                              Join& no_match) {
  Arm alone{std::exchange(clause.patterns[at], nullptr), flow_.NewJoin()};
  Compile({value}, {{{alone.pattern}, {}, &alone}}, no_match);
  std::optional<Vars> bound = flow_.Enter(alone.join);
  if (!bound) return false;
  std::vector<LocalId> locals = BoundLocals(*alone.pattern);
  for (size_t i = 0; i < locals.size(); ++i)
    clause.bindings.push_back({locals[i], (*bound)[i]});
  return true;
}

void DecisionTree::Succeed(const Vars& values, Clause& clause) {
  // What is left of the clause is wildcards and names, which need no test.
  for (size_t i = 0; i < values.size(); ++i) {
    if (Binds(clause.patterns[i]))
      clause.bindings.push_back({LocalOf(*clause.patterns[i]), values[i]});
  }
  // Hand the values over in the arm's order. The rest of a list is cut only
  // now, so a clause that fails never pays for it.
  Vars bound;
  for (LocalId local : BoundLocals(*clause.arm->pattern)) {
    const Binding& binding = *std::find_if(
        clause.bindings.begin(), clause.bindings.end(),
        [&](const Binding& entry) { return entry.local == local; });
    bound.push_back(binding.list == nullptr
                        ? binding.value
                        : LoadRest(binding.value, *binding.list));
  }
  flow_.JumpTo(clause.arm->join, bound);
}

std::vector<Join> DecisionTree::Test(Var value, Type type,
                                     const PatternColumn& column) {
  const std::vector<PatternCase>& cases = column.cases();
  std::vector<Join> joins;
  std::vector<int64_t> keys;
  // A switch takes integers, so strings and floats get a chain of comparisons.
  if (type == StringType() || type == FloatType()) {
    for (const PatternCase& one : cases) {
      Var literal = flow_.Load(type == StringType()
                                   ? TextConstant(one.pattern->text)
                                   : ScalarConstant(Layout::kFloat, one.key));
      std::vector<Join> outcomes =
          flow_.Switch(flow_.Prim(type == StringType() ? Primitive::kStringEqual
                                                       : Primitive::kFloatEqual,
                                  {value, literal}),
                       {1});
      joins.push_back(outcomes[0]);
      flow_.Enter(outcomes[1]);
    }
  } else {
    for (const PatternCase& one : cases) keys.push_back(one.key);
    // When the cases cover the type, the last is the switch's default.
    if (!column.OtherValues()) keys.pop_back();
  }
  // One way is left: the end of the chain, or the only constructor of a type.
  if (keys.empty()) {
    flow_.JumpTo(joins.emplace_back(flow_.NewJoin()));
    return joins;
  }
  // std itself also takes a list apart by its constructor.
  if (cases[0].pattern == nullptr)
    return flow_.Switch(CallOnList(Std::kListSize, Layout::kInt, type, {value}),
                        keys);
  bool has_tag = IsObject(representation_.LayoutOf(type));
  return flow_.Switch(
      has_tag
          ? flow_.Define(Layout::kInt, {.op = Op::kTag, .arguments = {value}})
          : value,
      keys);
}

Var DecisionTree::LoadRest(Var value, const TypedNode& pattern) {
  ListPatternNode list(pattern);
  return CallOnList(Std::kListWithoutEnds, Layout::kRef, pattern.type,
                    {value, flow_.Load(IntConstant(std::ssize(list.prefix))),
                     flow_.Load(IntConstant(std::ssize(list.suffix)))});
}

Var DecisionTree::LoadField(Var value, Type type, const PatternCase& one,
                            int index) {
  if (one.pattern != nullptr)
    return representation_.FieldsOf(type, static_cast<int>(one.key))
        .Read(value, index, flow_);
  // A list's element is counted from the front, or after `..` from the back.
  Var position = flow_.Load(
      IntConstant(index < one.key - one.suffix ? index : index - one.key));
  if (index >= one.key - one.suffix)
    position = flow_.Prim(
        Primitive::kIntAdd,
        {position, CallOnList(Std::kListSize, Layout::kInt, type, {value})});
  return CallOnList(Std::kListElement,
                    representation_.LayoutOf(type->arguments[0]), type,
                    {value, position});
}

Var DecisionTree::CallOnList(Std function, Layout result, Type list,
                             Vars arguments) {
  return flow_.Call(NameOf(function), result, std::move(arguments),
                    representation_.LayoutsOf(list->arguments));
}

}  // namespace dawn
