// dawn-ir: looks at the IR that a pass wrote.

#include "drivers/base/console.h"
#include "drivers/ir/commands.h"

int main(int argc, char** argv) {
  return dawn::RunCommand("dawn-ir", argc, argv, dawn::RunIrCommand);
}
