// What a driver has of its own: the end of the pipeline, and what it does with
// the emitter's files.
#pragma once

#include <string>
#include <vector>

#include "drivers/packages/maven.h"
#include "drivers/plan/pipeline.h"
#include "drivers/plan/script.h"
#include "ir-schema/stream/stream.h"

namespace dawn {

// A C file that a package lists under `[native]`.
struct Stub {
  std::string path;
  // The package's src, where its headers are.
  std::string folder;
};

struct BuildOptions {
  // `--cp`, and then the libraries.
  std::vector<std::string> WholeClassPath() const {
    std::vector<std::string> all = class_path;
    for (const JavaLibrary& library : libraries) all.push_back(library.path);
    return all;
  }
  int optimization_level = 2;
  // `-Os`, at level 2.
  bool prefers_size = false;
  bool time_passes = false;
  // `-g`, and the absolute folder that the target's paths start in.
  bool debug = false;
  std::string project_folder;
  // Where `build` writes. Empty for any other command.
  std::string output;
  // Absolute paths of jars and folders.
  std::vector<std::string> class_path;
  std::vector<JavaLibrary> libraries;
  std::vector<Stub> stubs;
  bool native_image = false;
  bool reactor = false;
  bool has_own_emitter = false;
  // For the tile target: `MODULE.FN`, and the architecture of a cubin.
  std::string kernel;
  std::string gpu_name;
};

class Backend {
 public:
  virtual ~Backend() = default;

  // The driver's, such as "dawnc".
  virtual const char* name() const = 0;
  // For `version`, such as "native".
  virtual const char* platform() const = 0;

  // What it calls the command that writes C. One that starts with `_` is
  // hidden.
  virtual const char* emit_command() const = 0;
  // Whether it takes `use java`, `--cp` and `--native`.
  virtual bool has_java() const { return false; }

  // What follows the program's name, in an output that the user did not name.
  virtual std::string OutputSuffix(const BuildOptions&) const { return ""; }
  // The passes after `resumable`, down to the emitter.
  virtual std::vector<Step> FinalSteps(const BuildOptions& options) const = 0;

  // Replaces the output in one step, or else leaves it as it is.
  virtual absl::Status Build(const std::vector<ArtifactFile>& files,
                             const BuildOptions& options) const = 0;
  // Adds the commands that do what `Build` does, given the emitter's stream.
  virtual absl::Status AddBuildTo(Script& script, const std::string& stream,
                                  const BuildOptions& options) const = 0;
  // Replaces this process with the program if it can, or else gives its exit
  // code.
  virtual absl::StatusOr<int> Run(const std::vector<ArtifactFile>& files,
                                  const BuildOptions& options,
                                  const Command& command) const = 0;
};

}  // namespace dawn
