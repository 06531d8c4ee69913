#include "passes/link/link.h"

#include "ir-schema/core/references.h"
#include "ir-schema/core/summary.h"
#include "passes/lib/core/call_graph.h"
#include "passes/lib/core/core_builder.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/link/state_type.h"
#include "passes/link/wasi.h"
#include "re2/re2.h"

namespace dawn {

absl::Status Linker::Add(const Record& record) {
  ASSIGN_OR_RETURN(std::vector<CoreDecoder::Entry> entries,
                   library_.Add(record));
  for (const CoreDecoder::Entry& entry : entries) {
    if (entry.role == Role::kMain) main_ = entry.name;
    if (entry.role == Role::kTest) tests_.push_back(entry.name);
  }
  return absl::OkStatus();
}

Diagnostic Linker::MissingMain() {
  return MakeDiagnostic(Code::kMissingMain, {}, "there is no `main` to run",
                        "add `pub fn main() -> Unit !io` to the file that is "
                        "named, or to a project's src/main.dawn");
}

namespace {

Function& AddEntry(const char* name, std::optional<Derivation> derivation,
                   Layout result, CoreModule& program) {
  Function& entry = program.Add({.name = Symbol(name),
                                 .role = Role::kMain,
                                 .result = result,
                                 .origin = {.name = Symbol(name)}});
  if (derivation) entry.origin.Add(*derivation);
  return entry;
}

// A function value takes an evidence pack, which a pure function does not.
Var AsValue(const Function& function, CoreModule& program, CoreBuilder& user) {
  CoreBuilder adapter(program.Add({.name = Suffixed(function.name, "$run"),
                                   .result = function.result,
                                   .origin = function.origin}));
  adapter.function().origin.Add(Derivation::kLambda);
  adapter.AddParameter(kEntryBlock, Layout::kRef);
  adapter.Return(adapter.Define(function.result,
                                {.op = Op::kCall, .function = function.name}));
  return user.Define(Layout::kRef,
                     {.op = Op::kLambda, .function = adapter.function().name});
}

// `example` is what the pattern is held to for one test, if there is any.
Diagnostic NoTestMatches(const std::string& filter,
                         const std::string& example) {
  return MakeDiagnostic(
      Code::kMissingMain, {}, "no test matches the filter " + Quoted(filter),
      example.empty() ? "this target has no `test` blocks"
                      : "the filter is an RE2 pattern, which is searched for "
                        "in each test's path and title, such as " +
                            Quoted(example));
}

// A primitive never calls Dawn, so a helper's thread comes in by the entry.
void AddHelpersWayIn(Function& entry) {
  BlockId usual = entry.NewBlock();
  BlockId helping = entry.NewBlock();
  CoreBuilder build(entry);
  entry.blocks[usual].instructions = build.Reopen(kEntryBlock);
  build.Branch(build.Prim(Primitive::kJobIsHelping, {}), helping, usual);
  build.MoveTo(helping);
  build.Call(NameOf(Std::kHelpWithJob), Layout::kByte, {});
  build.Return(build.Undefined(entry.result));
}

}  // namespace

absl::StatusOr<CoreModule> Linker::LinkMain() {
  CoreModule program;
  ASSIGN_OR_RETURN(Function * main, library_.Find(main_));
  if (part_) {
    CoreBuilder start(AddEntry("$start", std::nullopt, main->result, program));
    part_->AddExports(start);
    start.Return(start.Call(main_, main->result, {}));
  } else {
    program.Add(std::move(*main));
  }
  return Complete(std::move(program));
}

absl::StatusOr<CoreModule> Linker::LinkExports() {
  CoreModule program;
  CoreBuilder main(
      AddEntry("$exports", Derivation::kExporter, Layout::kByte, program));
  part_->AddExports(main);
  main.Return(main.Load(ByteConstant(0)));
  return Complete(std::move(program));
}

absl::StatusOr<CoreModule> Linker::LinkKernel(Symbol kernel) {
  CoreModule program;
  ASSIGN_OR_RETURN(const Function* recorder, library_.Find(kernel));
  CoreBuilder main(
      AddEntry("$kernel", Derivation::kKernelRecorder, Layout::kRef, program));
  main.Return(main.Call(NameOf(Std::kTileFiles), Layout::kRef,
                        {AsValue(*recorder, program, main)}));
  return Complete(std::move(program));
}

absl::StatusOr<CoreModule> Linker::LinkTests(
    const std::optional<std::string>& filter) {
  RE2 pattern(filter.value_or(""), RE2::Quiet);
  if (!pattern.ok())
    return Failure("`--filter` is not an RE2 pattern: ", pattern.error());
  CoreModule program;
  CoreBuilder runner(
      AddEntry("$tests", Derivation::kTestRunner, Layout::kByte, program));
  if (part_) part_->AddExports(runner);
  Var failed = runner.Load(IntConstant(0));
  int count = 0;
  std::string example;
  for (Symbol name : tests_) {
    ASSIGN_OR_RETURN(Function * test, library_.Find(name));
    std::string title = absl::StrCat(test->location.path, ": ", test->title);
    if (example.empty()) example = title;
    if (!RE2::PartialMatch(title, pattern)) continue;
    if (part_) part_->Redirect(*test);
    Var body = AsValue(*test, program, runner);
    failed =
        runner.Call(NameOf(Std::kRunTest), Layout::kInt,
                    {runner.Load(TextConstant(Symbol(title))), body, failed});
    ++count;
  }
  if (filter && count == 0)
    diagnostics_.push_back(NoTestMatches(*filter, example));
  runner.Return(runner.Call(NameOf(Std::kFinishTests), Layout::kByte,
                            {runner.Load(IntConstant(count)), failed}));
  return Complete(std::move(program));
}

absl::StatusOr<Function*> Linker::ChooseBody(Function& function) {
  for (const Block& block : function.blocks) {
    for (const Instruction& call : block.instructions) {
      if (!call.Is(Op::kExtern)) continue;
      if (host_ != Host::kWithoutC) {
        NoteExtern(call, function);
      } else if (!function.fallback.empty()) {
        ASSIGN_OR_RETURN(Function * fallback, library_.Find(function.fallback));
        fallback->name = function.name;
        return fallback;
      } else {
        diagnostics_.push_back(MakeDiagnostic(
            Code::kBadExtern, function.location,
            Quoted(function.origin.name) +
                " is written in C, and the JVM has no C",
            "add `else` and a fallback, or build it with `dawnc`"));
      }
    }
  }
  return &function;
}

void Linker::NoteExtern(const Instruction& call, const Function& function) {
  const std::string& subject = call.function.str();
  Symbol symbol(subject.substr(0, subject.find('(')));
  Layouts layouts = {function.variables[call.result]};
  for (Var argument : call.arguments)
    layouts.push_back(function.variables[argument]);
  std::pair signature(call.function, layouts);
  if (extern_signatures_.emplace(symbol, signature).first->second != signature)
    diagnostics_.push_back(
        MakeDiagnostic(Code::kBadExtern, function.location,
                       "another function binds the C symbol " + Quoted(symbol) +
                           " with other types",
                       "give each stub a symbol of its own"));
}

absl::Status Linker::AddWhatIsReached(CoreModule& program) {
  for (size_t i = 0; i < program.functions().size(); ++i) {
    std::vector<Symbol> names;
    ForEachReference(program.functions()[i],
                     [&](Symbol name, bool) { names.push_back(name); });
    for (Symbol name : names) {
      if (program.Find(name) != nullptr) continue;
      ASSIGN_OR_RETURN(Function * reached, library_.Find(name));
      if (part_) part_->Redirect(*reached);
      ASSIGN_OR_RETURN(reached, ChooseBody(*reached));
      if (reached->role != Role::kComptime) reached->role = Role::kOrdinary;
      program.Add(std::move(*reached));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<CoreModule> Linker::Complete(CoreModule program) {
  RETURN_IF_ERROR(AddWhatIsReached(program));
  // A program in parts has one thread.
  if (!part_ && OffersJobs(program)) {
    AddHelpersWayIn(program.functions()[0]);
    RETURN_IF_ERROR(AddWhatIsReached(program));
  }
  if (host_ == Host::kWasi) RefuseWhatWasiLacks(program, diagnostics_);
  if (std::optional<Diagnostic> conflict = CheckStateType(program))
    diagnostics_.push_back(*conflict);
  for (Function& function : program.functions()) {
    function.instantiations.clear();
    function.fallback = Symbol();
    if (function.role != Role::kMain) function.location.line_text.clear();
  }
  DeclareWhatCannotFail(program);
  return program;
}

}  // namespace dawn
