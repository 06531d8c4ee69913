#include "drivers/plan/print_plan.h"

#include <algorithm>
#include <variant>
#include <vector>

#include "absl/strings/str_cat.h"
#include "drivers/base/toolchain.h"
#include "drivers/packages/jdk.h"
#include "drivers/plan/run_plan.h"
#include "drivers/plan/script.h"
#include "ir-schema/base/status.h"
#include "passes/lib/c/stubs.h"

namespace dawn {
namespace {

class PlanPrinter {
 public:
  explicit PlanPrinter(const Plan& plan) : plan_(plan) {}

  absl::StatusOr<std::string> Print() {
    ASSIGN_OR_RETURN(std::vector<std::string> indexes, AddJavaIndexes());
    std::vector<Command> commands;
    for (const Step& step : plan_.PassesWith(indexes))
      commands.push_back(step.AsCommand());
    script_.AddPipeline(commands, stream_,
                        "|| true  # `dawn-ir` reports any error below.");
    for (const Action& action : plan_.actions)
      RETURN_IF_ERROR(std::visit(*this, action));
    return script_.text();
  }

  absl::Status operator()(const MakeFolder& action) {
    script_.Add({"mkdir", "-p", "--", action.path});
    return absl::OkStatus();
  }

  absl::Status operator()(const SaveIr& action) {
    Command verify = {ToolPath("dawn-ir"), "verify", stream_};
    if (action.output.empty()) {
      script_.Add(verify);
    } else {
      script_.AddPipeline({verify}, "/dev/null");
      script_.AddMove(stream_,
                      action.output == "-" ? "/dev/stdout" : action.output);
    }
    return absl::OkStatus();
  }

  absl::Status operator()(const SaveFiles& action) {
    script_.AddExtract(stream_, action.output);
    return absl::OkStatus();
  }

  absl::Status operator()(const SaveC&) const {
    return Failure("`--print-pipeline` is for `build`");
  }

  absl::Status operator()(const CompileJar&) const {
    return Failure(
        "`--print-pipeline` ends at the jar, so it takes no `--native`");
  }

  absl::Status operator()(const CopyFile& action) {
    script_.Add({"cp", "--", action.source, action.output});
    return absl::OkStatus();
  }

  // The script gathers the objects in its own arguments.
  absl::Status operator()(const CompileC& action) {
    const CBuild& build = action.build;
    script_.AddPipeline(
        {{ToolPath("dawn-ir"), "extract", stream_, "--into", units_}},
        Script::Scratch("units"));
    if (!build.has_objects &&
        std::ranges::any_of(plan_.passes, &Step::is_foreign)) {
      script_.AddText(absl::StrCat("if grep -Eqvx '", kUnitName,
                                   "' \"$work/units\"; then"));
      script_.AddExtract(stream_, action.output);
      script_.AddText("exit\nfi");
    }
    script_.AddText(absl::StrCat("set --\nwhile read -r unit; do\n",
                                 "[ \"$unit\" != ", kPrototypesName,
                                 " ] || continue"));
    if (build.has_objects) {
      AddInput(units_ + "/" + Script::Variable("unit"));
    } else {
      AddUnit(build, build.program_flags, Script::Variable("unit"));
    }
    script_.AddText("done <\"$work/units\"");

    std::string header = units_ + "/" + kPrototypesName;
    if (!build.stubs.files.empty()) script_.Add({"touch", header});
    for (size_t i = 0; i < build.stubs.files.size(); ++i)
      AddObject(build, build.stubs.files[i].CheckedArguments(header),
                absl::StrCat(i, ".stub"));
    for (const ArtifactFile& unit : build.support) {
      script_.AddText("if [ ! -e " + Script::Quote(units_ + "/" + unit.name) +
                      " ]; then");
      script_.AddPipeline({{"printf", "%s", unit.content}},
                          units_ + "/" + unit.name);
      AddUnit(build, build.support_flags, unit.name);
      script_.AddText("fi");
    }

    Command link = {Script::Variable("@")};
    link.insert(link.end(), build.libraries.begin(), build.libraries.end());
    AddCompiler(build, link, Script::Scratch("program"));
    script_.AddMove(Script::Scratch("program"), action.output);
    return absl::OkStatus();
  }

 private:
  // Gives the files that the indexes will be in.
  absl::StatusOr<std::vector<std::string>> AddJavaIndexes() {
    std::vector<std::string> indexes;
    // This also refuses, as a build does, what `load` cannot start on.
    ASSIGN_OR_RETURN(std::vector<Source> sources, LoadSources(plan_));
    if (!plan_.class_path || std::ranges::none_of(sources, &Source::uses_java))
      return indexes;
    ASSIGN_OR_RETURN(Jdk jdk, Jdk::Find());
    std::vector<Command> commands = {
        {PassPath("java-index"), "--jdk", jdk.home}};
    for (const std::string& entry : *plan_.class_path)
      commands.push_back({PassPath("java-index"), entry});
    for (const Command& command : commands) {
      indexes.push_back(Script::Scratch(absl::StrCat("java", indexes.size())));
      script_.AddPipeline({command}, indexes.back());
    }
    return indexes;
  }

  void AddCompiler(const CBuild& build, const Command& arguments,
                   const std::string& output) {
    Command command = build.command().compiler;
    command.insert(command.end(), arguments.begin(), arguments.end());
    command.insert(command.end(), {"-o", output});
    script_.Add(command);
  }

  void AddObject(const CBuild& build, const Command& arguments,
                 const std::string& name) {
    std::string object = Script::Scratch(name + ".o");
    AddCompiler(build, arguments, object);
    AddInput(object);
  }

  void AddInput(const std::string& object) {
    script_.AddText(absl::StrCat("set -- \"$@\" ", Script::Quote(object)));
  }

  void AddUnit(const CBuild& build, const Command& flags,
               const std::string& name) {
    AddObject(build, build.UnitArguments(flags, units_, name), name);
  }

  const Plan& plan_;
  Script script_;
  std::string stream_ = Script::Scratch("output.ir");
  std::string units_ = Script::Scratch("c");
};

}  // namespace

absl::StatusOr<std::string> ScriptFor(const Plan& plan) {
  return PlanPrinter(plan).Print();
}

}  // namespace dawn
