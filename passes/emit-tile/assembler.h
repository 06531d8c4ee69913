// Has NVIDIA's tools make a cubin.
#pragma once

#include <string>

#include "passes/emit-tile/kernel_files.h"
#include "passes/lib/os/process.h"

namespace dawn {

struct AssemblerOptions {
  // Such as "sm_80".
  std::string gpu_name;
  // Each is searched for on PATH when it is empty.
  Command tileiras;
  Command nvcc;
};

struct Cubin {
  std::string image;
  // For the user, when nvcc made it.
  std::string note;
};

// With tileiras, or with nvcc for an architecture that tileiras lacks.
absl::StatusOr<Cubin> Assemble(KernelFiles& files,
                               const AssemblerOptions& options);

}  // namespace dawn
