// dawnc: the driver that makes native executables, through C.

#include "drivers/cli/driver.h"
#include "drivers/targets/native_backend.h"

int main(int argc, char** argv) {
  return dawn::RunDriver(dawn::NativeBackend(), argc, argv);
}
