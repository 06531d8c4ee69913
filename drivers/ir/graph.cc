#include "drivers/ir/graph.h"

#include <set>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "ir-schema/core/core_codec.h"
#include "ir-schema/core/linked_program.h"
#include "passes/lib/base/command_line.h"
#include "passes/lib/core/call_graph.h"
#include "passes/lib/diagnostics/diagnostics.h"

namespace dawn {
namespace {

constexpr char kStyle[] =
    "  node [shape=box, fontname=monospace, fontsize=10];\n";

std::string DotText(const std::string& text) {
  return "\"" +
         absl::StrReplaceAll(
             text,
             {{"\\", "\\\\"}, {"\"", "\\\""}, {"&", "&amp;"}, {"\n", "\\l"}}) +
         "\"";
}

absl::StatusOr<std::vector<Function>> FunctionsIn(const Stream& stream) {
  if (absl::string_view language = InfoOf(stream.header.stage).language;
      language != "Core")
    return Failure("only Core can be drawn, and this is ", language,
                   ": stop after `match` or a later pass, before the emitter");
  if (HasPassed(stream.header.stage, Stage::kLink)) {
    ASSIGN_OR_RETURN(CoreModule program,
                     DecodeProgram(stream.records, stream.header.stage));
    return std::vector(program.functions().begin(), program.functions().end());
  }
  std::vector<Function> functions;
  for (const Record& record : stream.records) {
    if (record.kind != RecordKind::kCore) continue;
    ASSIGN_OR_RETURN(CoreModule module,
                     DecodeCore(record, stream.header.stage));
    functions.insert(functions.end(), module.functions().begin(),
                     module.functions().end());
  }
  return functions;
}

std::string EdgeLabel(const Instruction& terminator, size_t index) {
  if (terminator.Is(Op::kTry)) return index == 0 ? "returns" : "raises";
  if (!terminator.Is(Op::kSwitch)) return "";
  return index < terminator.numbers.size()
             ? absl::StrCat(terminator.numbers[index])
             : "else";
}

std::string Draw(const Function& function) {
  std::vector<std::string> parts = PrintParts(function);
  parts[1] = parts[0] + parts[1];
  std::string out =
      absl::StrCat("digraph ", DotText(function.name.str()), " {\n", kStyle);
  for (size_t id = 0; id < function.blocks.size(); ++id) {
    absl::StrAppend(&out, "  b", id, " [label=", DotText(parts[id + 1]),
                    "];\n");
    const Instruction& terminator = function.blocks[id].terminator();
    for (size_t i = 0; i < terminator.targets.size(); ++i)
      absl::StrAppend(&out, "  b", id, " -> b", terminator.targets[i],
                      " [label=", DotText(EdgeLabel(terminator, i)), "];\n");
  }
  return out + "}\n";
}

}  // namespace

absl::StatusOr<std::string> CallGraphOf(const Stream& stream, bool enters_std) {
  ASSIGN_OR_RETURN(std::vector<Function> functions, FunctionsIn(stream));
  std::string out = absl::StrCat("digraph calls {\n  rankdir=LR;\n", kStyle);
  for (const Function& function : functions) {
    if (function.origin.in_std && !enters_std) continue;
    std::string caller = DotText(function.name.str());
    absl::StrAppend(&out, "  ", caller, " [style=bold];\n");
    std::set<std::pair<Symbol, bool>> references;
    ForEachReference(function, [&](Symbol name, bool is_call) {
      references.emplace(name, is_call);
    });
    for (const auto& [name, is_call] : references)
      absl::StrAppend(&out, "  ", caller, " -> ", DotText(name.str()),
                      is_call ? "" : " [style=dashed]", ";\n");
  }
  return out + "}\n";
}

absl::StatusOr<std::string> FunctionGraph(const Stream& stream,
                                          const std::string& name) {
  ASSIGN_OR_RETURN(std::vector<Function> functions, FunctionsIn(stream));
  std::vector<const Function*> found;
  std::vector<std::string> names;
  for (const Function& function : functions) {
    const std::string& full = function.name.str();
    if (full == name) return Draw(function);
    std::string plain = full.substr(0, full.find('<'));
    if (plain == name || plain.ends_with("." + name) ||
        plain.ends_with(":" + name))
      found.push_back(&function);
    names.insert(names.end(), {full, ShownName(function).str()});
  }
  if (found.size() == 1) return Draw(*found[0]);
  if (!found.empty())
    return Failure(
        Quoted(name), " could be ",
        absl::StrJoin(found, " or ",
                      [](std::string* out, const Function* function) {
                        *out += Quoted(function->name);
                      }));
  std::string closest = ClosestName(name, names);
  return Failure(
      "there is no function ", Quoted(name), ", or it has been inlined",
      closest.empty() ? "" : "; did you mean " + Quoted(closest) + "?");
}

}  // namespace dawn
