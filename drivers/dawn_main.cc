// dawn: the driver that makes JVM bytecode, and can call Java.

#include "drivers/cli/driver.h"
#include "drivers/targets/target.h"

int main(int argc, char** argv) {
  return dawn::RunDriver({"dawn", "jvm", dawn::kJvmTarget}, argc, argv);
}
