#include <algorithm>
#include <utility>

#include "passes/check/foreign/java_bytes.h"
#include "passes/check/infer/context.h"
#include "passes/lib/os/process_main.h"
#include "passes/lib/typed/std_names.h"

namespace dawn {

BodyChecker::BodyChecker(ModuleChecker& module, TypedFunction& function,
                         const BodyChecker* outer)
    : module_(module),
      declarations_(module.declarations()),
      outer_(outer),
      generics_(function.generics),
      build_(module.output(), function),
      solver_(declarations_, module.variances(), module.source(), generics_) {
  NotePosition(function.location);
  // Only `fold` can still find an error, and it alone needs the excerpt.
  if (function.role != Role::kComptime) function.location.line_text.clear();
}

TypedFunction& BodyChecker::CheckBody(ModuleChecker& module, const Body& body) {
  Signature& signature = *body.signature;
  TypedFunction& function = module.output().functions.emplace_back(
      TypedFunction{.name = signature.name,
                    .location = module.reporter().Locate(body.name->span),
                    .generics = signature.generics});
  Frame frame{Frame::Kind::kBody, signature.result, signature.row,
              Quoted(body.name->text)};
  std::string place = "as the result of " + frame.owner;
  if (body.kind == Body::Kind::kConstant || body.kind == Body::Kind::kDefault) {
    place = absl::StrCat(
        "as the ", body.kind == Body::Kind::kConstant ? "value" : "default",
        " of ", frame.owner);
    frame = {Frame::Kind::kComptime, nullptr, Row(),
             body.kind == Body::Kind::kConstant ? "a constant" : "a default"};
    if (body.kind == Body::Kind::kConstant) function.role = Role::kComptime;
  } else if (body.kind == Body::Kind::kTest) {
    frame = {Frame::Kind::kBody, nullptr, Row::Io(), "a test"};
    function.title = signature.doc;
    if (module.source().is_local) function.role = Role::kTest;
  } else if (body.infers_io) {
    frame.allowed = Row::Io();
  }

  BodyChecker checker(module, function);
  checker.in_test_ = body.kind == Body::Kind::kTest;
  checker.frames_.push_back(frame);
  size_t errors_before = checker.error_count();
  TypedNodes parameters =
      checker.DeclareParameters(body.parameters, TypesOf(signature.parameters));
  Type declared = signature.result;
  Node* value = body.expression->Is(SyntaxKind::kExtern)
                    ? checker.CheckExtern(body, parameters)
                    : checker.Check(*body.expression, declared);
  if (checker.in_test_) {
    checker.ExpectUnit(value, *body.expression, "a test's last value");
  } else if (declared != nullptr) {
    const SyntaxNode* last = body.expression;
    while (last->Is(SyntaxKind::kBlock) && !last->children.empty())
      last = last->children.back();
    checker.Expect(value, declared, last->span, place);
  }
  if (body.infers_io) signature.row.io = checker.frames_[0].performed.io;
  function.lambda = checker.build_.Lambda(
      parameters, value, declared != nullptr ? declared : value->type,
      signature.row);
  checker.Finish(errors_before);
  if (signature.result == nullptr)
    signature.result = function.lambda->type->result();
  return function;
}

void BodyChecker::Finish(size_t errors_before) {
  Settle(0, errors_before);
  for (const auto& [claim, span] : casts_) FinishCast(*claim, span);
  ResolveTypes(*build_.function().lambda);
  FinishIndex();
  if (module_.java() != nullptr) WatchLentVariables(build_);
  for (const auto& [type, span] : memory_scopes_)
    module_.RefuseEscapingBuffer(solver_.Resolve(type), generics_, span);
  for (const Obligation& obligation : obligations_) {
    Type type = solver_.Resolve(obligation.type);
    if (!obligation.is_optional ||
        declarations_.FindImpl(obligation.trait, type) != nullptr)
      module_.RequireImpl(obligation.trait, type, generics_, obligation.span,
                          obligation.user);
  }
  for (const PendingMatch& pending : matches_) {
    CheckExhaustive(pending);
  }
  for (Node* assertion : assertions_)
    assertion->value =
        module_.HasImpl(std_names::kShow, (*assertion)[0]->arguments.types[0],
                        generics_)
            ? 1
            : 0;
}

void BodyChecker::PreferDisplay(Type type, Span span) {
  obligations_.push_back(
      {std_names::kDisplay, type, span, "showing this", true});
}

void BodyChecker::ResolveTypes(Node& node) {
  node.type = solver_.Resolve(node.type);
  for (Type& type : node.arguments.types) type = solver_.Resolve(type);
  for (Row& row : node.arguments.rows) row = solver_.Resolve(row);
  for (Node* child : node.children) ResolveTypes(*child);
}

void BodyChecker::Settle(int first_unknown, size_t errors_before) {
  std::vector<Solver::Origin> origins = solver_.Settle(first_unknown);
  if (origins.empty() || error_count() > errors_before) return;
  const Solver::Origin& origin = origins[0];
  Error(Code::kCannotInfer, origin.span, "nothing here says what ", origin.what,
        origin.owner.empty() ? "" : " " + Quoted(ShortName(origin.owner)),
        " is")
      .hint =
      "state the type, as in `let xs: List[Int] = []` or `(x: Int) => ...`";
}

Type BodyChecker::KnownType(const Node* node, Span span,
                            absl::string_view purpose) {
  Type type = Head(node);
  if (!type->Is(TypeKind::kUnknown)) return type;
  Error(Code::kCannotInfer, span, "the type of this must be known here, for ",
        purpose)
      .hint = "state the type where it is bound, as in `(x: Int) => ...`";
  solver_.Fits(type, ErrorType());
  return ErrorType();
}

void BodyChecker::Expect(const Node* node, Type expected, Span span,
                         absl::string_view place) {
  if (solver_.Fits(node->type, expected)) return;
  Type actual = solver_.Resolve(node->type);
  expected = solver_.Resolve(expected);
  if (actual->has_error || expected->has_error) return;
  Diagnostic& error =
      Error(Code::kTypeMismatch, span, "expected ", Show(expected), " ", place,
            ", but this is ", Show(actual));
  if (actual == IntType() && expected == FloatType()) {
    error.hint = "convert it with `to_float`";
  } else if (expected == StringType() && actual != UnitType() &&
             module_.HasImpl(std_names::kShow, actual, generics_) &&
             actual->arguments.empty()) {
    error.hint = "convert it with `to_string`, or interpolate it";
  } else if (actual->name == std_names::kOption &&
             actual->arguments[0] == expected) {
    error.hint =
        "it may be `None`: `match` on it, or use `?`, `!` or `unwrap_or`";
  } else if ((expected->name == std_names::kOption ||
              expected->name == std_names::kResult) &&
             expected->arguments[0] == actual) {
    error.hint = expected->name == std_names::kOption ? "wrap it in `Some`"
                                                      : "wrap it in `Ok`";
  } else if (actual->Is(TypeKind::kFunction) &&
             actual->arguments == expected->arguments) {
    error.hint = "a function fits only where each of its effects is allowed";
  } else if (Show(actual) == Show(expected)) {
    error.hint = "these are different types with the same name";
  }
}

Type BodyChecker::HintFor(const Join& join) const {
  bool has_hint =
      join.hint != nullptr && !solver_.Head(join.hint)->Is(TypeKind::kUnknown);
  return has_hint || join.type == NeverType() ? join.hint : join.type;
}

void BodyChecker::AddTo(Join& join, Type type, Span span) {
  type = solver_.Head(type);
  Type so_far = solver_.Head(join.type);
  if (so_far != NeverType() && solver_.Fits(type, so_far)) return;
  if (type->Is(TypeKind::kFunction) && so_far->Is(TypeKind::kFunction)) {
    TypeData wider = *type;
    wider.row.Add(so_far->row);
    type = Intern(wider);
  }
  if (solver_.Fits(so_far, type)) {
    join.type = type;
  } else if (join.hint != nullptr && solver_.Fits(so_far, join.hint) &&
             solver_.Fits(type, join.hint)) {
    join.type = join.hint;
  } else {
    if (!solver_.Resolve(type)->has_error &&
        !solver_.Resolve(so_far)->has_error)
      Error(Code::kTypeMismatch, span, "this ", join.what, " is ", Show(type),
            ", but the one before is ", Show(so_far));
    join.type = ErrorType();
  }
}

size_t BodyChecker::OpenScope() {
  return std::exchange(scope_start_, locals_.size());
}

void BodyChecker::CloseScope(size_t outer) {
  for (; locals_.size() > scope_start_; locals_.pop_back())
    visible_[locals_.back().bind->text] = locals_.back().hidden;
  scope_start_ = outer;
}

void BodyChecker::Declare(const Node* bind, Span span, bool is_mutable,
                          int handler) {
  if (bind->text == "_") return;
  module_.scope().CheckNotAlias(bind->text, span);
  int& visible = visible_.emplace(bind->text, -1).first->second;
  if (visible >= static_cast<int>(scope_start_) &&
      !bind->type->Is(TypeKind::kError) &&
      !locals_[visible].bind->type->Is(TypeKind::kError)) {
    Error(Code::kDuplicateName, span, Quoted(bind->text),
          " is already bound in this scope")
        .hint = "choose another name, or make it a `var` and assign it";
  }
  locals_.push_back({bind, is_mutable, frames_.size() - 1, handler,
                     std::exchange(visible, static_cast<int>(locals_.size())),
                     NameIndex::Tail(span, bind->text.str())});
  NoteLocal(span, locals_.back());
}

const BodyChecker::Local* BodyChecker::FindLocal(Symbol name) const {
  auto found = visible_.find(name);
  return found == visible_.end() || found->second < 0 ? nullptr
                                                      : &locals_[found->second];
}

std::vector<std::string> BodyChecker::LocalNames() const {
  std::vector<std::string> names;
  names.reserve(locals_.size());
  for (const Local& local : locals_) names.push_back(local.bind->text.str());
  return names;
}

const char* BodyChecker::Describe(Frame::Kind kind) {
  switch (kind) {
    case Frame::Kind::kLambda:
      return "a lambda";
    case Frame::Kind::kLocalFunction:
      return "a local function";
    case Frame::Kind::kWithRest:
      return "the closure that `with` makes of the rest of the block";
    case Frame::Kind::kHandlerArm:
      return "a handler's arm";
    case Frame::Kind::kHandlerRest:
      return "the closure that `with handle` makes of the rest of the block";
    case Frame::Kind::kStagedFor:
      return "the body of a staged `for`";
    case Frame::Kind::kStagedIf:
      return "an arm of a staged `if`";
    default:
      return "this expression";
  }
}

void BodyChecker::CheckAccess(const Local& local, Span span, bool is_write) {
  if (!local.is_mutable || local.bind->type->Is(TypeKind::kError)) return;
  std::string name = Quoted(local.bind->text);
  for (size_t i = local.frame + 1; i < frames_.size(); ++i) {
    const Frame& frame = frames_[i];
    if (local.handler < 0 && frame.is_staged()) {
      Carry(local, i, span);
      continue;
    }
    if (local.handler < 0) {
      Error(Code::kCapturedVariable, span, Describe(frame.kind),
            " cannot capture the `var` ", name)
          .hint =
          "a closure captures values: copy it with `let` first, or pass it in";
      return;
    }
    if (frame.handler != local.handler &&
        frame.kind != Frame::Kind::kHandlerRest) {
      Error(Code::kCapturedVariable, span, Describe(frame.kind),
            " cannot capture the cell ", name)
          .hint =
          "only its own handler's arms and block reach a cell: copy its value "
          "with `let` first";
      return;
    }
    if (is_write && frame.handler == local.handler &&
        frame.kind == Frame::Kind::kHandlerRest)
      Error(Code::kImmutable, span,
            "only the handler's arms can assign the cell ", name);
  }
}

}  // namespace dawn
