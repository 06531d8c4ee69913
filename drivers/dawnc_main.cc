// dawnc: the driver that makes native executables.

#include "drivers/cli/driver.h"
#include "drivers/targets/target.h"

int main(int argc, char** argv) {
  return dawn::RunDriver({"dawnc", "native", dawn::kNativeTarget}, argc, argv);
}
