#include "passes/emit-jvm/emit_jvm.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "ir-schema/base/status.h"
#include "passes/emit-jvm/java_steps.h"
#include "passes/emit-jvm/method_emitter.h"
#include "passes/emit-jvm/part_classes.h"
#include "passes/emit-jvm/support_classes.h"
#include "passes/lib/jvm/zip.h"
#include "passes/lib/os/files.h"

namespace dawn {
namespace {

std::string Manifest(const std::vector<std::string>& class_path,
                     bool calls_java) {
  std::string urls;
  for (const std::string& path : class_path) {
    urls += ' ';
    for (unsigned char c : path)
      urls += absl::ascii_isalnum(c) || absl::StrContains("/._-", c)
                  ? std::string(1, c)
                  : absl::StrFormat("%%%02X", c);
  }
  // A line holds 72 bytes, and one that starts with a space goes on with the
  // last.
  constexpr size_t kLineSize = 58;
  std::string text = "Manifest-Version: 1.0\r\nMain-Class: dawn.Main\r\n";
  // Without it, a newer JDK warns when a library loads native code.
  if (calls_java) text += "Enable-Native-Access: ALL-UNNAMED\r\n";
  for (size_t at = 0; at < urls.size(); at += kLineSize)
    absl::StrAppend(&text, at == 0 ? "Class-Path:" : " ",
                    urls.substr(at, kLineSize), "\r\n");
  return text + "\r\n";
}

}  // namespace

std::vector<ArtifactFile> EmitClasses(const CoreModule& program, int part) {
  Linkage linkage(program, part);
  std::vector<ArtifactFile> files;
  for (const CodeClass& code_class : linkage.code_classes()) {
    ClassFile file(code_class.name);
    ClassConstants constants(linkage, file);
    for (const Function* function : code_class.functions)
      EmitMethod(*function, linkage, constants, file);
    constants.Finish();
    files.push_back(file.Finish(code_class.functions[0]->location.path));
  }
  AppendSupportClasses(linkage, files);
  return files;
}

absl::StatusOr<ArtifactFile> EmitJar(const CoreModule& program,
                                     const std::string& runtime_jar,
                                     const std::vector<std::string>& class_path,
                                     int part) {
  if (!StartsProgram(program)) {
    ASSIGN_OR_RETURN(std::string jar, WriteZip(EmitClasses(program, part)));
    return ArtifactFile{absl::StrCat(part, ".jar"), jar};
  }
  ASSIGN_OR_RETURN(std::string archive, ReadFile(runtime_jar));
  ASSIGN_OR_RETURN(std::vector<ArtifactFile> files, ReadZip(archive, ".class"));
  for (ArtifactFile& file : EmitClasses(program, part))
    files.push_back(std::move(file));
  std::sort(files.begin(), files.end(),
            [](const ArtifactFile& a, const ArtifactFile& b) {
              return a.name < b.name;
            });
  files.insert(files.begin(), {"META-INF/MANIFEST.MF",
                               Manifest(class_path, CallsJava(program))});
  ASSIGN_OR_RETURN(std::string jar, WriteZip(files));
  return ArtifactFile{"program.jar", jar};
}

}  // namespace dawn
