// Checks one body, with a file for each construct.
//
// Each `Check...` gives a typed node. Its `hint`, which may be null, is what
// the context expects: it guides inference, and the context does the comparing.
// A node with an error has the error type, which fits everything, so one
// mistake gives one diagnostic.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "passes/check/declare/module_context.h"
#include "passes/check/foreign/java_overloads.h"
#include "passes/check/infer/solver.h"
#include "passes/lib/typed/typed_builder.h"

namespace dawn {

class BodyChecker {
 public:
  // Adds the function to the module's output, and fills in an inferred result.
  static TypedFunction& CheckBody(ModuleChecker& module, const Body& body);

 private:
  using Syntax = const SyntaxNode&;
  using Node = TypedNode;

  // A stretch of code that runs as a function of its own, or as if it did.
  struct Frame {
    enum class Kind {
      kBody,
      kComptime,
      kLambda,
      kLocalFunction,
      kWithRest,
      kHandlerArm,
      kHandlerRest,
      kStagedFor,
      kStagedIf
    };

    bool is_staged() const {
      return kind == Kind::kStagedFor || kind == Kind::kStagedIf;
    }

    Kind kind;
    // What `return` and `?` leave with. Null when that is being inferred.
    Type result = nullptr;
    // The written row. Without one, `performed` is the inferred row.
    std::optional<Row> allowed;
    // For messages, as in "`f`".
    std::string owner;
    Row performed;
    // The `break` labels of the loops that are open.
    std::vector<int> loops;
    // For a handler's arm or rest: what tells one installation from another;
    // the effect; and what the arms perform.
    int handler = -1;
    Symbol effect;
    Row arms_perform;
    // The label that `?` exits, or -1 when it returns.
    int exit = -1;
    bool is_left_early = false;
    // For a staged frame: the `var`s of the frame around it that it mentions.
    std::map<int64_t, const Node*> carried;
  };

  struct Local {
    // A BIND.
    const Node* bind;
    bool is_mutable;
    size_t frame;
    // For a handler's cell, its installation.
    int handler = -1;
    // The local of the same name that it hides, or -1.
    int hidden = -1;
    Span binder;
  };

  struct Argument {
    // The argument is either still to be checked or checked.
    const SyntaxNode* syntax = nullptr;
    Node* checked = nullptr;
    Span span;
    const SyntaxNode* name = nullptr;
    bool is_trailing = false;
    // The parameter that it fills, or -1.
    int slot = -1;
    bool is_fitted = false;
  };
  using Arguments = std::vector<Argument>;

  // One use of a generic signature.
  struct Use {
    const Signature& signature;
    Span span;
    Substitution arguments;
    // The associated parameters whose subject is not known yet.
    std::vector<int> waiting_types;
    std::vector<int> waiting_effects;
  };

  struct Obligation {
    Symbol trait;
    Type type;
    Span span;
    std::string user;
    // Holds also when the type has no impl of its own, as with `Display`.
    bool is_optional = false;
  };

  struct PendingMatch {
    Node* match;
    Span span;
    // Null for a `match`; otherwise "let" or "for".
    const char* keyword;
    // Where the arms end.
    int end = 0;
  };

  // Finds the one type of several branches or elements.
  struct Join {
    Type hint;
    const char* what;
    Type type = NeverType();
  };

  BodyChecker(ModuleChecker& module, TypedFunction& function,
              const BodyChecker* outer = nullptr);

  // ---- body_checker.cc: scopes, errors, and the end of a body.
  template <typename... Parts>
  Diagnostic& Error(Code code, Span span, const Parts&... parts) {
    return module_.reporter().Error(code, span, parts...);
  }
  Node* Broken() { return build_.Node(TypedKind::kLiteral, ErrorType()); }
  size_t error_count() const {
    return module_.reporter().diagnostics().size() + silent_errors_;
  }
  std::string Show(Type type) const {
    return Quoted(Print(solver_.Resolve(type), generics_));
  }
  Type Head(const Node* node) const { return solver_.Head(node->type); }
  Type ResolveType(Syntax node) {
    return module_.ResolveType(node, {&generics_});
  }
  // The type of `node`, which must be known by now for `purpose`.
  Type KnownType(const Node* node, Span span, absl::string_view purpose);
  void Expect(const Node* node, Type expected, Span span,
              absl::string_view place);
  void Require(Symbol trait, Type type, Span span, std::string user) {
    obligations_.push_back({trait, type, span, std::move(user)});
  }
  // `to_string` and interpolation prefer a `Display`, whose bounds must hold.
  void PreferDisplay(Type type, Span span);
  // Reports types that are still unknown, unless an error since then is why.
  void Settle(int first_unknown, size_t errors_before);
  void Finish(size_t errors_before);
  void ResolveTypes(Node& node);
  Type HintFor(const Join& join) const;
  void AddTo(Join& join, Type type, Span span);

  size_t OpenScope();
  void CloseScope(size_t outer);
  void Declare(const Node* bind, Span span, bool is_mutable = false,
               int handler = -1);
  const Local* FindLocal(Symbol name) const;
  // Reports a `var` or a cell that a closure in between may not touch.
  void CheckAccess(const Local& local, Span span, bool is_write);
  std::vector<std::string> LocalNames() const;
  static const char* Describe(Frame::Kind kind);

  // ---- name_index.cc. These do nothing unless there is an index.
  void NoteTyped(Span span, const Referent& referent, Type type);
  void NoteLocal(Span span, const Local& local);
  void NoteField(Syntax name, const Node* field);
  void NoteSlots(const Signature& signature, bool has_fields,
                 const Arguments& arguments);
  void NoteProbe(Span name, const Node* receiver = nullptr);
  void NoteMissingArms(Span match, Type type, const TypedNodes& patterns);
  void FinishIndex();

  // ---- check_expression.cc
  Node* Check(Syntax node, Type hint = nullptr);
  // Also reports a type other than `expected`.
  Node* CheckAs(Syntax node, Type expected, absl::string_view place);
  Node* Dispatch(Syntax node, Type hint);

  Node* CheckInterpolation(Syntax node);
  Node* CheckName(Syntax node, Type hint);
  // The top-level entity that `node` names, if it is such a name.
  std::optional<Entity> ResolveGlobal(Syntax node, absl::string_view noun);
  Node* CheckEntityValue(const Entity& entity, Span span, Type hint);
  Node* CheckField(Syntax node);
  // Null when `object` is no record with that field.
  Node* FindField(Node* object, Symbol name);
  Node* CheckTuple(Syntax node, Type hint);
  Node* CheckList(Syntax node, Type hint);
  Node* CheckElement(Syntax node, Join& join);
  Node* CheckComptime(Syntax node, Type hint);
  // The value of `caller()` for a call at `span`.
  Node* Position(Span span, bool with_column = true);
  // A column of 0 is left out.
  Node* PositionAt(int line, int column);

  // ---- check_literal.cc
  static bool IsNumberLiteral(Syntax node) {
    return node.Is(SyntaxKind::kInt) || node.Is(SyntaxKind::kFloat);
  }
  // The type, or what it stands for if it is one of this module's opaque types.
  Type SeenThrough(Type type) const;
  // Whether the type is a library's, with an impl of that trait of operators.
  bool HasOperator(Type type, absl::string_view trait) const;
  Node* CheckNumber(Syntax node, Type hint);
  Node* LibraryLiteral(Syntax node, Type type);

  // ---- check_operator.cc
  Node* CheckUnary(Syntax node);
  TypedNodes CheckOperands(Syntax node, Type hint);
  Node* CheckBinary(Syntax node, Type hint);
  // The type that the operator gives, for operands of `type`.
  Type CheckOperator(Syntax node, Type type, Span span);
  // For an operator that calls a trait's method. Null for one that does not.
  Node* CheckOverloaded(Syntax node, const TypedNodes& operands, Span span);
  // The signature of a method of std/internal/operators, for that subject.
  Use UseOperator(absl::string_view method, Type subject, Span span) const;
  Node* BuildCall(const Use& use, TypedNodes arguments);
  // The operand, after `std/loc.located` if its type has that.
  Node* Located(Node* operand, Type type, const Location& place);
  Node* Located(Node* operand, Type type, Span span) {
    return Located(operand, type, module_.reporter().Locate(span));
  }
  // Also charges its effects, which `source` is said to perform.
  Node* CallOperator(absl::string_view method, Type subject,
                     TypedNodes arguments, Span span, absl::string_view source);
  Node* CheckIndex(Syntax node, Type hint);

  // ---- check_staged.cc
  Node* CheckStagedFor(Syntax node, Node* source);
  Node* CheckStagedIf(Syntax node, Node* condition, Type hint);
  void OpenStagedFrame(Frame::Kind kind, const Row& allowed);
  // Notes that the frame at that index mentions a `var` from outside it.
  void Carry(const Local& local, size_t frame, Span span);
  // Closes the staged frame. Appends `calls` to `statements`, between opening a
  // cell for each carried `var` and reading it back.
  void CloseStagedFrame(const TypedNodes& calls, Span span,
                        TypedNodes& statements);
  void UseCells(Node& node,
                const absl::flat_hash_map<int64_t, const Node*>& cells);

  // ---- check_extern.cc
  Node* CheckExtern(const Body& body, const TypedNodes& parameters);

  // ---- check_call.cc
  Node* CheckCall(Syntax node, Type hint);
  // `cast` is no function of std, as its code depends on its target.
  bool NamesCast(Symbol name);
  Node* CheckDotCall(Syntax call, Syntax dot, Arguments& arguments, Type hint);
  Node* CallEntity(const Entity& entity, Span span, Arguments& arguments,
                   Type hint);
  Node* CallFunction(const Signature& function, Span span, Arguments& arguments,
                     Type hint);
  // `call` is a checked call of `dbg`.
  Node* Traced(Node* call, Span span, const Argument& argument);
  Node* CallValue(Node* callee, Span callee_span, Span span,
                  Arguments& arguments);
  Node* CallPrimitive(Syntax name, Span span, Arguments& arguments, Type hint);
  Node* FunctionValue(const Signature& function, const Entity& entity,
                      Span span, Type hint);
  // What a call performs, once its generic arguments are known.
  Row RowOfCall(const Use& use) const;

  // ---- check_arguments.cc
  static Arguments ArgumentsOf(Syntax call);
  Use Instantiate(const Signature& signature, Span span);
  void SolveAssociated(Use& use, bool is_last_chance);
  void FinishUse(Use& use);
  // False when the arguments do not fit the parameters in number or name.
  bool AssignSlots(const Signature& signature, Span span, Arguments& arguments,
                   absl::string_view noun, bool may_omit);
  // Checks the arguments, and gives the children of the call.
  TypedNodes CheckArguments(Use& use, Arguments& arguments, Type hint,
                            absl::string_view noun, bool may_omit = false);
  // For a call that is broken anyway: finds the errors inside its arguments.
  Node* Abandon(Arguments& arguments);
  int CheckingRound(const Argument& argument);

  // ---- check_java.cc
  const JavaClasses& java() const { return *module_.java(); }
  // Null unless `node` is the name of an imported class.
  const JavaClass* JavaClassNamed(Syntax node);
  Node* CheckJavaField(const JavaClass& owner, Syntax dot);
  std::vector<JavaMethod> FindJavaMethods(const JavaClass& owner, Symbol name,
                                          bool on_class) const;
  void ReportNoJavaMethod(const JavaClass& owner, Syntax name, bool on_class);
  // Nothing after a diagnostic. Checks every argument but the lambdas.
  std::optional<JavaChoice> ChooseJavaMethod(
      const std::vector<JavaMethod>& methods, Span span, Arguments& arguments);
  // With no `receiver`, it calls a static method or a constructor.
  Node* CallJava(const JavaClass& owner, Node* receiver, Syntax name, Span span,
                 Arguments& arguments, Type hint);
  Node* CheckCast(Span span, Arguments& arguments, Type hint);
  void FinishCast(Node& claim, Span span);

  // ---- java_boundary.cc

  Node* JavaNode(const JavaStep& step, TypedNodes operands);
  // For a value that is not null.
  Node* FromJava(Node* value, const std::string& java_type);
  // Takes the step, and wraps a reference that may be null in an `Option`.
  Node* JavaResult(const JavaStep& step, TypedNodes operands, Span span);
  // `narrow` is the runtime's method that checks an integer's range.
  Node* ToJava(Node* value, const std::string& java_type, Span span,
               const char* narrow);
  Node* JavaArray(const std::string& java_type, const TypedNodes& elements);
  Type CallbackType(const JavaSignature& signature, Span span);
  Node* CheckCallback(Syntax lambda, const std::string& interface);
  Node* Callback(Node* function, const std::string& interface, Span span);

  // ---- check_construct.cc
  static Signature ConstructorSignature(const Entity& constructor);
  Node* Construct(const Entity& constructor, Span span, Arguments& arguments,
                  Type hint);
  Node* CheckRecordLiteral(Syntax node, Type hint);
  // Reports brackets of the wrong kind. False when edition 0.67 would too.
  bool CheckBrackets(const Entity& constructor, Span span, bool has_braces,
                     bool is_pattern);

  // ---- check_statement.cc
  Node* CheckBlock(Syntax node, Type hint);
  void ExpectUnit(const Node* node, Syntax syntax, absl::string_view what);
  Node* CheckLet(Syntax node);
  Node* CheckAssign(Syntax node);
  Node* CheckAssert(Syntax node);
  Node* CheckBrokenSyntax(Syntax node);

  // ---- check_control.cc
  Node* CheckIf(Syntax node, Type hint);
  Node* CheckWhile(Syntax node);
  Node* CheckFor(Syntax node);
  Node* CheckLoopBody(Syntax node, int& label);
  Node* CheckLoopJump(Syntax node);
  Node* CheckReturn(Syntax node);
  // What `keyword` leaves the innermost frame with. Null after a diagnostic.
  Type LeavingType(absl::string_view keyword, Span span);
  Node* CheckPropagate(Syntax node);
  Node* CheckUnwrap(Syntax node, Type hint);

  // ---- check_lambda.cc
  Node* CheckLambda(Syntax node, Type hint, Frame frame);
  Node* CheckLocalFunction(Syntax node);
  TypedNodes DeclareParameters(std::span<SyntaxNode* const> parameters,
                               std::span<const Type> types);

  // ---- check_effects.cc
  // Charges `row` to the enclosing frames. `source` says what performs it.
  void Perform(Row row, Span span, absl::string_view source);
  void CheckAllowed(const Frame& frame, Row& allowed, const Row& row, Span span,
                    absl::string_view source);
  static std::string HowToHandle(Symbol effect);
  Row Captured(Row row, size_t frame) const;
  void KeepDeclaredLabels(const Row& row);

  // ---- check_handler.cc
  Node* CheckHandle(Syntax node, Type hint);
  TypedNodes DeclareCells(Syntax node, int handler);
  // Sets the frame's result to the type of the whole block.
  Node* CheckRest(Syntax node, Frame& rest, bool has_control_arm);
  // One for each operation, or null; and then those that answer none.
  using Arms = std::vector<const SyntaxNode*>;
  Arms FindArms(Syntax node, const Effect* effect);
  // For a name that takes a value with no expression between them, where
  // `desugar` could wrap the functions in it.
  bool GainsEffectVariable(Type narrow, Type wide);
  void ExpectArm(const Node* lambda, Type type, Span span);
  Node* CheckPlainArm(Syntax arm, const Signature* operation, int handler);
  Node* CheckControlArm(Syntax arm, const Signature* operation,
                        const Frame& rest);
  // For an operation that std lets a handler leave out.
  Node* DefaultArm(const Signature& operation);

  // ---- check_pattern.cc
  Node* CheckMatch(Syntax node, Type hint);
  // Also declares what the pattern binds.
  Node* BindPattern(Syntax node, Type type, bool is_mutable = false);
  using Bindings = std::vector<std::pair<Node*, Span>>;
  Node* CheckPattern(Syntax node, Type type, Bindings& bindings);
  // Gives `type`, or the error type if `wanted` is not that.
  Type ExpectPattern(Type wanted, Type type, Span span);
  Node* CheckConstructorPattern(Syntax node, Type type, Bindings& bindings);
  Node* CheckListPattern(Syntax node, Type type, Bindings& bindings);
  Node* CheckOrPattern(Syntax node, Type type, Bindings& bindings);
  void RequireIrrefutable(Node* pattern, Span span, const char* keyword);
  void CheckExhaustive(const PendingMatch& pending);

  ModuleChecker& module_;
  const Declarations& declarations_;
  // The body around a `comptime` block.
  const BodyChecker* outer_;
  Generics generics_;
  TypedBuilder build_;
  Solver solver_;
  NameIndex* index_ = module_.scope().index();
  // The mentions whose types are still to be resolved.
  std::vector<size_t> typed_mentions_;
  bool is_probed_ = false;
  bool in_test_ = false;
  int comptime_count_ = 0;
  // Errors that were reported elsewhere, and that this body has run into.
  size_t silent_errors_ = 0;
  std::vector<Frame> frames_;
  std::vector<Local> locals_;
  absl::flat_hash_map<Symbol, int> visible_;
  // Where the innermost scope starts in `locals_`.
  size_t scope_start_ = 0;
  std::vector<Obligation> obligations_;
  std::vector<PendingMatch> matches_;
  std::vector<Node*> assertions_;
  std::vector<std::pair<Node*, Span>> casts_;
  // The result types of the calls of `with_mem`.
  std::vector<std::pair<Type, Span>> memory_scopes_;
  // Their results may be dropped without a word (spec 9.1).
  absl::flat_hash_set<Node*> java_calls_;
};

}  // namespace dawn
