#include "passes/check/infer/body.h"

#include "absl/container/flat_hash_map.h"
#include "ir-schema/std_table.h"
#include "ir-schema/syntax/views.h"
#include "ir-schema/typed/views.h"
#include "passes/check/declare/body_queue.h"
#include "passes/check/declare/bounds.h"
#include "passes/check/declare/buffers.h"
#include "passes/check/declare/entries.h"
#include "passes/check/foreign/fallbacks.h"
#include "passes/check/infer/deferred.h"
#include "passes/check/infer/expression.h"
#include "passes/check/infer/extern_c.h"
#include "passes/check/infer/frame.h"
#include "passes/check/infer/java_call.h"
#include "passes/check/infer/match.h"
#include "passes/check/infer/types.h"
#include "passes/check/infer/variables.h"
#include "passes/lib/os/process_main.h"

namespace dawn::check {
namespace {

Frame OutermostFrame(const Body& body) {
  if (body.purpose == Purpose::kConstant)
    return {Frame::Kind::kComptime, nullptr, Row(), "a constant"};
  if (body.purpose == Purpose::kDefaultArgument)
    return {Frame::Kind::kComptime, nullptr, Row(), "a default"};
  if (body.purpose == Purpose::kTest)
    return {.kind = Frame::Kind::kBody,
            .allowed = Row::Io(),
            .owner = "a test",
            .is_test = true};
  return {.kind = Frame::Kind::kBody,
          .result = body.signature->result,
          .allowed = body.infers_io ? Row::Io() : body.signature->row,
          .owner = Phrase(body.name->text),
          .is_main = body.name->text == "main"};
}

// For messages, as in "as the result of `f`".
Phrase PlaceOfValue(const Body& body) {
  return {body.purpose == Purpose::kConstant          ? "as the value of "
          : body.purpose == Purpose::kDefaultArgument ? "as the default of "
                                                      : "as the result of ",
          body.name->text};
}

Role RoleOf(const ModuleContext& module, const Body& body) {
  if (body.purpose == Purpose::kConstant) return Role::kComptime;
  if (body.purpose == Purpose::kTest && module.source.is_local)
    return Role::kTest;
  return module.source.is_entry &&
                 body.signature->name == Qualify(module.source.module, "main")
             ? Role::kMain
             : Role::kOrdinary;
}

Symbol SourceNameOf(const Body& body) {
  if (body.purpose == Purpose::kTest) return Symbol("test");
  return body.owner.empty() ? body.name->text : Symbol(ShortName(body.owner));
}

// Adds the function to the module's output, and fills in what its signature
// leaves to inference.
void CheckBody(ModuleContext& module, Body& body) {
  body.is_started = true;
  Signature& signature = *body.signature;
  if (body.purpose == Purpose::kConstant)
    RequireSerializable(module, signature.result, {}, body.name->span);

  TypedFunction& function = module.output.functions.emplace_back(
      TypedFunction{.name = signature.name,
                    .role = RoleOf(module, body),
                    .location = module.reporter.Locate(body.name->span),
                    .generics = signature.generics,
                    .purpose = body.purpose,
                    .owner = body.owner,
                    .source_name = SourceNameOf(body)});
  if (body.purpose == Purpose::kTest) function.title = signature.doc;
  NotePosition(function.location);
  // Only `fold` can still find an error, and it alone needs the excerpt.
  if (function.role != Role::kComptime) function.location.line_text.clear();

  // Infer the body's type, and compare it with the declared one.
  Context context(module, function);
  context.frames.push_back(OutermostFrame(body));
  size_t errors_before = ErrorCount(context);
  TypedNodes parameters = DeclareParameters(context, body.parameters,
                                            TypesOf(signature.parameters));
  Type declared = signature.result;
  TypedNode* value = body.expression->Is(SyntaxKind::kExtern)
                         ? CheckExtern(context, body, parameters)
                         : Check(context, *body.expression, declared);
  if (body.purpose == Purpose::kTest) {
    ExpectUnit(context, value, *body.expression, "a test's last value");
  } else if (declared != nullptr) {
    Expect(context, value, declared, LastValueOf(*body.expression).span,
           PlaceOfValue(body));
  }

  // Complete the function, and then the signature from it.
  if (body.infers_io) signature.row.io = context.frames[0].performed.io;
  function.lambda = context.build.Lambda(
      parameters, value, declared != nullptr ? declared : value->type,
      signature.row);
  function.lambda->span = body.name->span;
  FinishBody(context, errors_before);
  if (signature.result == nullptr)
    signature.result = function.lambda->type->result();
  if (function.role != Role::kMain) return;
  // An `!io` that the body needs has been asked for already.
  Signature main = signature;
  main.row.io = main.row.io || context.frames[0].performed.io;
  CheckMain(module, *body.name, main);
}

// Whether a native program runs the body only if another body here names it.
bool NeedsCaller(const ModuleContext& module, const Body& body) {
  if (body.purpose == Purpose::kTest) return !module.source.is_local;
  if (body.purpose == Purpose::kFallback) return true;
  return body.purpose == Purpose::kFunction &&
         body.signature->visibility == Visibility::kPrivate &&
         RoleOf(module, body) != Role::kMain;
}

// Leaves out the fallbacks, and the private functions that only they reach.
void CheckNativeBodies(ModuleContext& module) {
  absl::flat_hash_map<Symbol, Body*> waiting;
  for (Body& body : module.bodies) {
    if (NeedsCaller(module, body)) {
      waiting[body.signature->name] = &body;
    } else if (!body.is_started) {
      CheckBody(module, body);
    }
  }
  // The list grows as it is read.
  for (size_t i = 0; i < module.output.functions.size(); ++i) {
    AnyNode(*module.output.functions[i].lambda, [&](const TypedNode& node) {
      if (auto named = waiting.find(node.text);
          named != waiting.end() && !named->second->is_started)
        CheckBody(module, *named->second);
      return false;
    });
  }
  for (Body& body : module.bodies) {
    if (body.signature->result == nullptr) body.signature->result = UnitType();
  }
}

}  // namespace

void CheckBodies(ModuleContext& module) {
  if (module.java == nullptr && HasJavaForFallbacks(module.top_level))
    return CheckNativeBodies(module);
  for (Body& body : module.bodies) {
    if (!body.is_started) CheckBody(module, body);
  }
}

void RequireResult(ModuleContext& module, const Signature& function, Span use) {
  if (function.result != nullptr) return;
  Body& body = module.bodies.ToInfer(function);
  if (!body.is_started) return CheckBody(module, body);
  Error(module, Code::kCannotInfer, body.name->span, "the result type of ",
        Quoted(body.name->text), " cannot be inferred, as line ",
        module.reporter.LineOf(use.begin), " makes it recursive")
      .hint = "state it with `-> Type`";
  body.signature->result = ErrorType();
}

void FinishBody(Context& context, size_t errors_before) {
  // Each unknown gets its last value, which then replaces it everywhere.
  const Deferred& deferred = context.deferred;
  Settle(context, 0, errors_before);
  for (const auto& [cast, span] : deferred.casts)
    FinishCast(context, *cast, span);
  FinishNodes(context, *context.build.function().lambda);
  context.index.Finish(context.generics,
                       [&](Type type) { return context.solver.Resolve(type); });

  // Now the checks that need whole types can run.
  for (const auto& [type, span] : deferred.memory_scopes)
    RefuseEscapingBuffer(context.module, context.solver.Resolve(type),
                         context.generics, span);
  for (const Obligation& obligation : deferred.obligations) {
    Type type = context.solver.Resolve(obligation.type);
    if (!obligation.is_optional ||
        context.declarations.FindImpl(obligation.trait, type) != nullptr)
      RequireImpl(context.module, obligation.trait, type, context.generics,
                  obligation.span, obligation.user);
  }
  for (const PendingMatch& pending : deferred.matches)
    CheckExhaustive(context, pending);
  for (TypedNode* assertion : deferred.assertions) {
    Type compared = BinaryNode(*AssertNode(*assertion).condition).compared;
    bool is_shown = HasImpl(context.module, NameOf(Std::kShowTrait), compared,
                            context.generics);
    assertion->value = is_shown ? 1 : 0;
  }
}

}  // namespace dawn::check
