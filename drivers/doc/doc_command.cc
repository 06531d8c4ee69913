#include "drivers/doc/doc_command.h"

#include <filesystem>

#include "drivers/base/artifact.h"
#include "drivers/base/console.h"
#include "drivers/base/toolchain.h"
#include "drivers/base/working_project.h"
#include "drivers/doc/api_pages.h"
#include "drivers/doc/book.h"
#include "drivers/doc/doc_json.h"
#include "drivers/doc/examine.h"
#include "drivers/doc/show.h"
#include "drivers/doc/site.h"
#include "ir-schema/std_table.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr char kSynopsis[] =
    "doc [options] [<target> | --stdlib | --builtins | --shipped | --manual]";

size_t CountSubjects(const CommandLine& line) {
  size_t count = line.operands().size();
  for (const char* flag : {"--stdlib", "--builtins", "--shipped", "--manual"})
    count += line.Has(flag) ? 1 : 0;
  return count;
}

absl::Status CheckUsage(const CommandLine& line) {
  if (CountSubjects(line) > 1) return Failure(Usage(kSynopsis));
  if (line.Has("--manual") && line.given().size() > 1)
    return Failure("`--manual` takes no other option");
  if (line.Has("--show") && line.Has("--html"))
    return Failure("give either `--show` or `--html`");
  if (line.Has("--html") != line.Has("-o") || line.Get("-o") == "")
    return Failure("`--html` and `-o DIR` go together");
  for (const char* flag : {"--pages", "--shipped"}) {
    if (line.Has(flag) && !line.Has("--html"))
      return Failure(Quoted(flag), " needs `--html`");
  }
  return absl::OkStatus();
}

absl::StatusOr<int> OpenManual() {
  std::string index =
      fs::path(SharedPath("../doc/dawn/html/index.html")).lexically_normal();
  if (std::error_code error; !fs::exists(index, error))
    return absl::UnavailableError(
        absl::StrCat("the manual is not at ", index,
                     "\nhint: `./dev install` puts it there, and `./dev site` "
                     "in any folder"));
  std::string url = "file://" + UrlOfFile(index);
  RETURN_IF_ERROR(PrintOutput(url + "\n"));
  if (FindBrowserOpener().empty()) return kExitOk;
  return RunToEnd({"xdg-open", url});
}

std::string TitleOf(const Manual& manual) {
  for (const Page& page : manual.pages()) {
    const Source& source = page.module->source();
    if (source.is_local && !page.is_std())
      return source.package.empty() ? "Documentation" : source.package.str();
  }
  return manual.pages()[0].is_std() ? "Dawn's standard library"
                                    : "Dawn's libraries";
}

absl::StatusOr<std::vector<SitePart>> PartsOfSite(const Manual& manual,
                                                  const CommandLine& line) {
  ApiAddresses addresses(manual);
  std::optional<std::string> pages = line.Get("--pages");
  if (!pages)
    return std::vector{
        RenderApi(manual, addresses, {TitleOf(manual), "index.html"})};
  ASSIGN_OR_RETURN(Book book, ReadBook(*pages, addresses.UrlsByName()));
  for (const std::string& warning : book.warnings)
    PrintError(absl::StrCat("warning: ", warning, "\n"));
  SiteLink index{"All modules", "api.html"};
  book.part.navigation[0].children.push_back(index);
  return std::vector{std::move(book.part), RenderApi(manual, addresses, index)};
}

absl::Status WriteSite(const Manual& manual, const CommandLine& line,
                       const fs::path& folder) {
  ASSIGN_OR_RETURN(std::vector<SitePart> parts, PartsOfSite(manual, line));
  std::vector<ArtifactFile> files = AssembleSite(parts);
  for (const char* name :
       {"icon.svg", "page.js", "rank.js", "search.js", "style.css"}) {
    ASSIGN_OR_RETURN(std::string content, ReadFile(SharedPath("doc/") + name));
    files.push_back({name, content});
  }
  for (const std::string& path : PathsFor(files, folder))
    RETURN_IF_ERROR(CheckNotAnInput(path, {}));
  RETURN_IF_ERROR(WriteInto(files, folder));
  PrintError(
      absl::StrCat("note: open ", (folder / "index.html").string(), "\n"));
  return absl::OkStatus();
}

// An entry is most needed while the target is broken, so the target's errors
// count only when they may be why it is not found. The shipped packages take
// the longest to read, so they come last.
absl::StatusOr<int> Show(const Project& project, const LoadOptions& options,
                         const std::string& name) {
  Edition edition = project.StatedEdition().value_or(options.edition);
  std::vector<std::string> spellings;
  auto look_in = [&](const Examined& examined) {
    Analysis* analysis = examined.analysis.get();
    return analysis == nullptr ||
                   analysis->FindLoaded(NameOf(Std::kPreludeModule)) == nullptr
               ? ""
               : ShowEntry(Manual(*analysis, edition), name, spellings);
  };
  absl::StatusOr<Examined> target = Examine(project, options);
  std::string text = target.ok() ? look_in(*target) : "";
  if (text.empty()) {
    ASSIGN_OR_RETURN(Examined shipped, ExamineShipped(options, name));
    text = look_in(shipped);
  }
  if (!text.empty()) return Printed(text);
  RETURN_IF_ERROR(target.status());
  PrintDiagnostics(target->errors, project.folder);
  std::string closest = ClosestName(name, spellings);
  return absl::UnavailableError(absl::StrCat(
      "nothing public is called ", Quoted(name),
      closest.empty() ? "" : "; did you mean " + Quoted(closest) + "?"));
}

absl::Status Publish(const Manual& manual, const CommandLine& line) {
  if (std::optional<std::string> folder = line.Get("-o"))
    return WriteSite(manual, line, *folder);
  DocSubject subject =
      line.Has("--stdlib") ? DocSubject::kStdlib : DocSubject::kTarget;
  return PrintOutput(ManualAsJson(
      manual, line.Has("--builtins") ? DocSubject::kBuiltins : subject));
}

// Empty for none. Outside a project, `--show` and `--html` have std to offer.
absl::StatusOr<std::string> TargetOf(const CommandLine& line) {
  if (!line.operands().empty()) return line.operands()[0];
  if (CountSubjects(line) > 0) return "";
  absl::StatusOr<std::string> around = WorkingProject();
  if (around.ok()) return around;
  if (line.Has("--show") || line.Has("--html")) return "";
  return Failure(around.status().message(), "\n", Usage(kSynopsis));
}

}  // namespace

absl::StatusOr<int> RunDoc(std::span<const std::string> words) {
  const std::vector<Flag> flags = {
      {"--manual", nullptr, "print the manual's address, and open it"},
      {"--show", "NAME", "print an entry, a module or a package: list.fold"},
      {"--html", nullptr, "write a site, with the dependencies and std in it"},
      {"-o", "DIR", "where to write the site"},
      {"--pages", "DIR",
       "add its README.md, CHANGELOG.md and docs/ to the site"},
      {"--stdlib", nullptr, "document the standard library"},
      {"--builtins", nullptr, "document what needs no `use`"},
      {"--shipped", nullptr, "make the site of std and the shipped packages"},
      kEditionFlag,
      kStdFlag,
      kHelpFlag};
  ASSIGN_OR_RETURN(CommandLine line, CommandLine::Parse(words, flags));
  if (line.Has("--help")) return PrintHelp(Usage(kSynopsis), flags);
  RETURN_IF_ERROR(CheckUsage(line));
  if (line.Has("--manual")) return OpenManual();
  LoadOptions options{.std_folder =
                          line.Get("--std").value_or(Environment("DAWN_STD"))};
  if (options.std_folder.empty()) options.std_folder = SharedPath("std");
  ASSIGN_OR_RETURN(options.edition, EditionIn(line));
  ASSIGN_OR_RETURN(options.target, TargetOf(line));
  Project project;
  if (!options.target.empty() || !line.operands().empty()) {
    ASSIGN_OR_RETURN(project, Project::Find(options.target));
  }
  if (std::optional<std::string> name = line.Get("--show"))
    return Show(project, options, *name);
  ASSIGN_OR_RETURN(Examined target, line.Has("--shipped")
                                        ? ExamineShipped(options)
                                        : Examine(project, options));
  if (PrintDiagnostics(target.errors, project.folder)) return kExitProgramError;
  Manual manual(*target.analysis,
                project.StatedEdition().value_or(options.edition));
  if (PrintDiagnostics(manual.BrokenLinks(), project.folder))
    return kExitProgramError;
  RETURN_IF_ERROR(Publish(manual, line));
  return kExitOk;
}

}  // namespace dawn
