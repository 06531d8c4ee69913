#include "passes/match/match.h"

#include "ir-schema/base/enum_names.h"
#include "passes/lib/os/process_main.h"
#include "passes/match/decision_tree.h"
#include "passes/match/instantiation.h"

namespace dawn {
namespace {

using Join = FlowBuilder::Join;
using Nodes = std::span<TypedNode* const>;

void CollectLocals(const TypedNode& node, TypedKind kind,
                   std::set<int64_t>& locals) {
  if (node.Is(kind)) locals.insert(node.value);
  for (const TypedNode* child : node.children)
    CollectLocals(*child, kind, locals);
}

absl::flat_hash_map<int64_t, Symbol> NamesOfLocals(const TypedNode& root) {
  absl::flat_hash_map<int64_t, Symbol> names;
  for (std::vector<const TypedNode*> pending = {&root}; !pending.empty();) {
    const TypedNode& node = *pending.back();
    pending.pop_back();
    if (node.Is(TypedKind::kBind) && node.text != "_")
      names[node.value] = node.text;
    pending.insert(pending.end(), node.children.begin(), node.children.end());
  }
  return names;
}

// What the lowering of one Typed function shares with that of its lambdas.
struct Context {
  const Declarations& declarations;
  Representation& representation;
  CoreModule& output;
  const TypedFunction& source;
  int lambda_count = 0;
  Instantiations instantiations;
  absl::flat_hash_map<int64_t, Symbol> local_names =
      NamesOfLocals(*source.lambda);
};

// Lowers one body. A step that cannot finish gives kNoVar, and leaves the flow
// unreachable.
class Lowerer {
 public:
  Lowerer(Context& context, Function& function)
      : context_(context), types_(context.representation), flow_(function) {}

  void LowerBody(Nodes parameters, const TypedNode& body, Type result) {
    for (const TypedNode* parameter : parameters)
      values_[parameter->value] =
          flow_.AddParameter(kEntryBlock, types_.LayoutOf(parameter->type));
    for (const TypedNode* parameter : parameters)
      Name(parameter->value, values_[parameter->value]);
    flow_.function().result = types_.LayoutOf(result);
    Leave(Op::kReturn, Lower(body));
    Compact(flow_.function());
    flow_.function().attributes.is_cold = NeverReturns(flow_.function());
  }

 private:
  void Name(int64_t local, Var var) {
    Symbol name = context_.local_names[local];
    if (!name.empty() && var != kNoVar)
      flow_.function().names.emplace_back(var, name);
  }

  Var Unit() {
    return flow_.is_reachable() ? flow_.Load(ByteConstant(0)) : kNoVar;
  }

  Var Leave(Op op, Var value) {
    if (flow_.is_reachable()) flow_.Terminate({.op = op, .arguments = {value}});
    return kNoVar;
  }

  Var EnterWithValue(Join& join) {
    return flow_.Enter(join).value_or(Vars{kNoVar})[0];
  }

  Var Read(int64_t local) {
    if (auto slot = slots_.find(local); slot != slots_.end())
      return flow_.mutables()[slot->second];
    return local == self_
               ? flow_.Define(
                     Layout::kRef,
                     CallOwn(Op::kLambda, flow_.function().name, captures_))
               : values_.at(local);
  }

  // The lambdas of a function share its type parameters.
  Instruction CallOwn(Op op, Symbol function, Vars arguments) const {
    return {.op = op,
            .arguments = std::move(arguments),
            .function = function,
            .layouts = OwnTypeArguments(flow_.function())};
  }

  bool LowerAll(Nodes nodes, Vars& values) {
    for (const TypedNode* node : nodes) {
      if (flow_.is_reachable()) values.push_back(Lower(*node));
    }
    return flow_.is_reachable();
  }

  Var Lower(const TypedNode& node) {
    flow_.set_line(node.line);
    Var value = Dispatch(node);
    if (node.type == NeverType() && flow_.is_reachable())
      flow_.Terminate({.op = Op::kUnreachable});
    return flow_.is_reachable() ? value : kNoVar;
  }

  Var Dispatch(const TypedNode& node) {
    switch (node.kind) {
      case TypedKind::kLiteral:
        return flow_.Load(
            ScalarConstant(types_.LayoutOf(node.type), node.value));
      case TypedKind::kString:
        return flow_.Load(TextConstant(node.text));
      case TypedKind::kLocal:
        return Read(node.value);
      case TypedKind::kLambda:
        return LowerLambda(node, -1);
      case TypedKind::kLocalFunction:
        values_[node[0]->value] = LowerLambda(*node[1], node[0]->value);
        return Unit();
      case TypedKind::kBlock:
        return LowerBlock(node);
      case TypedKind::kLet:
        return LowerLet(node);
      case TypedKind::kAssign: {
        Var value = Lower(*node[0]);
        if (flow_.is_reachable())
          flow_.mutables()[slots_.at(node.value)] = value;
        return Unit();
      }
      case TypedKind::kIf:
        return LowerIf(node);
      case TypedKind::kMatch:
        return LowerMatch(node);
      case TypedKind::kLabel: {
        Join join = flow_.NewJoin();
        labels_[node.value] = &join;
        flow_.JumpTo(join, {Lower(*node[0])});
        return EnterWithValue(join);
      }
      case TypedKind::kExit: {
        Var value = Lower(*node[0]);
        flow_.JumpTo(*labels_.at(node.value), {value});
        return kNoVar;
      }
      case TypedKind::kLoop:
        return LowerLoop(node);
      case TypedKind::kReturn:
        return Leave(Op::kReturn, Lower(*node[0]));
      default:
        return LowerOperation(node);
    }
  }

  // A node that evaluates all its children, and then does one thing.
  Var LowerOperation(const TypedNode& node) {
    if (node.Is(TypedKind::kPrimitive) &&
        node.text == InfoOf(Primitive::kGuard).name)
      return LowerGuard(node);
    bool calls_self = node.Is(TypedKind::kApply) &&
                      node[0]->Is(TypedKind::kLocal) && node[0]->value == self_;
    Vars operands = calls_self ? captures_ : Vars();
    if (!LowerAll(std::span(node.children).subspan(calls_self ? 1 : 0),
                  operands))
      return kNoVar;
    flow_.set_line(node.line);
    Layout result = types_.LayoutOf(node.type);
    switch (node.kind) {
      case TypedKind::kCall:
        context_.instantiations.Note(node);
        return flow_.Call(node.text, result, operands,
                          types_.LayoutsOf(node.arguments.types));
      case TypedKind::kApply:
        return flow_.Define(
            result, calls_self
                        ? CallOwn(Op::kCall, flow_.function().name, operands)
                        : Instruction{.op = Op::kApply, .arguments = operands});
      case TypedKind::kPrimitive: {
        Primitive primitive = FindPrimitive(node.text.str())->primitive;
        if (primitive == Primitive::kRaise)
          return Leave(Op::kRaise, operands[0]);
        return primitive == Primitive::kCaught
                   ? caught_
                   : flow_.Prim(primitive, operands,
                                types_.LayoutsOf(node.arguments.types));
      }
      case TypedKind::kConstruct:
      case TypedKind::kTuple: {
        if (result == Layout::kByte)
          return flow_.Load(ByteConstant(static_cast<int>(node.value)));
        Shape shape = types_.ShapeOf(node.type, static_cast<int>(node.value));
        return operands.empty() ? flow_.Load(ObjectConstant(shape, {}))
                                : flow_.Construct(shape, operands);
      }
      case TypedKind::kArray:
        return operands.empty()
                   ? flow_.Load(ArrayConstant({}))
                   : flow_.Define(Layout::kRef,
                                  {.op = Op::kArray, .arguments = operands});
      case TypedKind::kJava:
      case TypedKind::kExtern:
        return flow_.Define(
            result, {.op = node.Is(TypedKind::kJava) ? Op::kJava : Op::kExtern,
                     .arguments = operands,
                     .function = node.text});
      case TypedKind::kField:
        return flow_.Field(types_.ShapeOf(node[0]->type, 0), operands[0],
                           static_cast<int>(node.value));
      default:
        FailInternally(
            absl::StrCat("`", NameOf(node.kind), "` is not an expression"));
    }
  }

  Var LowerBlock(const TypedNode& node) {
    size_t outer = flow_.mutables().size();
    Vars values;
    if (LowerAll(node.children, values)) flow_.mutables().resize(outer);
    return values.back();
  }

  void Bind(const TypedNode& pattern, const Vars& values, bool is_mutable) {
    std::vector<int64_t> locals = BoundLocals(pattern);
    for (size_t i = 0; i < locals.size(); ++i) {
      Name(locals[i], values[i]);
      if (is_mutable) {
        slots_[locals[i]] = flow_.mutables().size();
        flow_.mutables().push_back(values[i]);
      } else {
        values_[locals[i]] = values[i];
      }
    }
  }

  // `check` has shown that some arm matches.
  void SealImpossible(Join& no_match) {
    if (flow_.Enter(no_match)) flow_.Terminate({.op = Op::kUnreachable});
  }

  Var LowerLet(const TypedNode& node) {
    Vars values = {Lower(*node[1])};
    if (!flow_.is_reachable()) return kNoVar;
    if (!IsWildcard(node[0])) {
      std::vector<DecisionTree::Arm> arms = {{node[0], flow_.NewJoin()}};
      Join no_match = flow_.NewJoin();
      DecisionTree(context_.declarations, types_, flow_)
          .Build(values[0], arms, no_match);
      SealImpossible(no_match);
      values = flow_.Enter(arms[0].join).value();
    }
    Bind(*node[0], values, node.value != 0);
    return Unit();
  }

  // Jumps straight to the outcome of `&&`, `||` and `not`.
  void LowerCondition(const TypedNode& node, Join& yes, Join& no) {
    if (node.Is(TypedKind::kLiteral))
      return flow_.JumpTo(node.value != 0 ? yes : no);
    if (node.Is(TypedKind::kPrimitive) &&
        node.text == InfoOf(Primitive::kBoolNot).name)
      return LowerCondition(*node[0], no, yes);
    if (node.Is(TypedKind::kIf))
      return LowerBranches(node, [&](const TypedNode& branch) {
        LowerCondition(branch, yes, no);
      });
    Var condition = Lower(node);
    if (!flow_.is_reachable()) return;
    std::vector<Join> outcomes = flow_.Switch(condition, {1});
    flow_.Enter(outcomes[0]);
    flow_.JumpTo(yes);
    flow_.Enter(outcomes[1]);
    flow_.JumpTo(no);
  }

  void LowerBranches(const TypedNode& node,
                     absl::FunctionRef<void(const TypedNode&)> lower_branch) {
    Join yes = flow_.NewJoin();
    Join no = flow_.NewJoin();
    LowerCondition(*node[0], yes, no);
    if (flow_.Enter(yes)) lower_branch(*node[1]);
    if (flow_.Enter(no)) lower_branch(*node[2]);
  }

  // A chain of `else if` shares one join.
  void LowerInto(const TypedNode& node, Join& done) {
    if (!node.Is(TypedKind::kIf)) return flow_.JumpTo(done, {Lower(node)});
    LowerBranches(node,
                  [&](const TypedNode& branch) { LowerInto(branch, done); });
  }

  Var LowerIf(const TypedNode& node) {
    Join done = flow_.NewJoin();
    LowerInto(node, done);
    return EnterWithValue(done);
  }

  // A guarded arm ends its tree, and the later arms start another. So a guard
  // is compiled once, and runs at most once (spec 5.1).
  Var LowerMatch(const TypedNode& node) {
    Var value = Lower(*node[0]);
    Join done = flow_.NewJoin();
    for (size_t next = 1;
         next < node.children.size() && flow_.is_reachable();) {
      size_t first = next;
      std::vector<DecisionTree::Arm> arms;
      do {
        arms.push_back({(*node[next])[0], flow_.NewJoin()});
      } while (!(*node[next++])[1]->present() && next < node.children.size());
      Join no_match = flow_.NewJoin();
      DecisionTree(context_.declarations, types_, flow_)
          .Build(value, arms, no_match);
      for (size_t i = 0; i < arms.size(); ++i)
        LowerArm(*node[first + i], arms[i].join, no_match, done);
      flow_.Enter(no_match);
    }
    if (flow_.is_reachable()) flow_.Terminate({.op = Op::kUnreachable});
    return EnterWithValue(done);
  }

  void LowerArm(const TypedNode& arm, Join& matched, Join& no_match,
                Join& done) {
    std::optional<Vars> bound = flow_.Enter(matched);
    if (!bound) return;
    Bind(*arm[0], *bound, false);
    if (arm[1]->present()) {
      Join admitted = flow_.NewJoin();
      LowerCondition(*arm[1], admitted, no_match);
      if (!flow_.Enter(admitted)) return;
    }
    LowerInto(*arm[2], done);
  }

  Var LowerLoop(const TypedNode& node) {
    std::set<int64_t> assigned;
    CollectLocals(node, TypedKind::kAssign, assigned);
    std::vector<size_t> carried;
    for (int64_t local : assigned) {
      if (auto slot = slots_.find(local); slot != slots_.end())
        carried.push_back(slot->second);
    }
    BlockId header = flow_.function().NewBlock();
    auto jump_to_header = [&] {
      Vars values;
      for (size_t slot : carried) values.push_back(flow_.mutables()[slot]);
      flow_.Terminate(
          {.op = Op::kJump, .arguments = values, .targets = {header}});
    };
    jump_to_header();
    flow_.Resume(header);
    for (size_t slot : carried)
      flow_.mutables()[slot] = flow_.AddParameter(
          header, flow_.function().variables[flow_.mutables()[slot]]);
    Lower(*node[0]);
    if (flow_.is_reachable()) jump_to_header();
    return kNoVar;
  }

  // Makes `body` a function whose first parameters are the locals that it uses,
  // and gives the instruction that names it with their values.
  Instruction Lift(Op op, Nodes parameters, const TypedNode& body, Type result,
                   int64_t self) {
    const Function& outer = flow_.function();
    Location location{outer.location.path, body.line, 1};
    Function& function = context_.output.Add(
        {.name = Suffixed(context_.source.name,
                          absl::StrCat("$lambda", context_.lambda_count++)),
         .location = location,
         .type_parameter_count = outer.type_parameter_count,
         .origin = outer.origin});
    function.origin.Add(Derivation::kLambda);
    Lowerer inner(context_, function);
    inner.self_ = self;
    std::set<int64_t> used;
    CollectLocals(body, TypedKind::kLocal, used);
    Vars captured;
    for (int64_t local : used) {
      if (local != self_ && !values_.contains(local)) continue;
      captured.push_back(Read(local));
      inner.captures_.push_back(
          inner.values_[local] = inner.flow_.AddParameter(
              kEntryBlock, outer.variables[captured.back()]));
      inner.Name(local, inner.captures_.back());
    }
    inner.LowerBody(parameters, body, result);
    return CallOwn(op, function.name, captured);
  }

  Var LowerLambda(const TypedNode& lambda, int64_t self) {
    return flow_.Define(
        Layout::kRef,
        Lift(Op::kLambda,
             std::span(lambda.children).first(lambda.children.size() - 1),
             *lambda.children.back(), lambda.type->result(), self));
  }

  Var LowerGuard(const TypedNode& node) {
    Instruction attempt = Lift(Op::kTry, {}, *node[0], node.type, -1);
    BlockId returned = flow_.function().NewBlock();
    BlockId raised = flow_.function().NewBlock();
    attempt.targets = {returned, raised};
    flow_.Terminate(std::move(attempt));
    Join done = flow_.NewJoin();
    flow_.Resume(returned);
    flow_.JumpTo(done,
                 {flow_.AddParameter(returned, types_.LayoutOf(node.type))});
    flow_.Resume(raised);
    caught_ = flow_.AddParameter(raised, Layout::kRef);
    LowerInto(*node[1], done);
    return EnterWithValue(done);
  }

  Context& context_;
  Representation& types_;
  FlowBuilder flow_;
  absl::flat_hash_map<int64_t, Var> values_;
  // Where each mutable local is in the flow's `mutables`.
  absl::flat_hash_map<int64_t, size_t> slots_;
  absl::flat_hash_map<int64_t, Join*> labels_;
  // In a local function: its own local, and the parameters that it captures.
  int64_t self_ = -1;
  Vars captures_;
  Var caught_ = kNoVar;
};

Origin OriginOf(const TypedFunction& source, Symbol module) {
  absl::string_view name = source.name.str();
  name.remove_prefix(name.find('.') + 1);
  name = name.substr(0, name.find('$', 1));
  return {module, Symbol(name.substr(name.rfind('.') + 1)),
          BelongsToStd(module)};
}

}  // namespace

CoreModule LowerToCore(const Declarations& declarations,
                       const TypedModule& module) {
  CoreModule output(module.module);
  Representation representation(declarations);
  for (const TypedFunction& source : module.functions) {
    NotePosition(source.location);
    Context context{declarations, representation, output, source};
    const std::vector<TypedNode*>& children = source.lambda->children;
    Function& function =
        output.Add({source.name, source.role, source.title, source.location,
                    static_cast<int>(source.generics.types.size())});
    function.origin = OriginOf(source, module.module);
    function.attributes.intrinsic = StdNamed(source.name);
    Lowerer(context, function)
        .LowerBody(std::span(children).first(children.size() - 1),
                   *children.back(), source.lambda->type->result());
    function.instantiations = context.instantiations.all();
  }
  for (Function& function : output.functions()) {
    if (Symbol fallback = FallbackName(function.name);
        output.Find(fallback) != nullptr)
      function.fallback = fallback;
  }
  return output;
}

}  // namespace dawn
