// dawn: the driver that makes JVM bytecode, and can call Java.

#include "drivers/cli/driver.h"
#include "drivers/targets/jvm_backend.h"

int main(int argc, char** argv) {
  return dawn::RunDriver(dawn::JvmBackend(), argc, argv);
}
