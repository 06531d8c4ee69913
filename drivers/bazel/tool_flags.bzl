"""Flags for outside tools. The rules load them, and the drivers get them as tool_flags.h."""

# For all C that is built with the runtime. A fused multiply-add would change a Float's last bit.
C_FLAGS = ["-ffp-contract=off", "-fno-strict-aliasing"]

# More, for what emit-c prints. It keeps to C's rules of aliasing, and never reads `errno`.
EMITTED_C_FLAGS = ["-std=c11", "-w", "-fstrict-aliasing", "-fno-math-errno", "-fno-trapping-math"]

# More again, with -O2. Unless it is asked, GCC vectorises only loops that leave no remainder.
FAST_C_FLAGS = ["-ftree-vectorize"]

C_LIBRARIES = ["-lm", "-pthread"]

# A JVM keeps its counters in a file of /tmp named after its process id. Sandboxes and containers
# share those, and a clash is reported on stdout. So are its other warnings, unless its log is sent
# elsewhere. With reserved pages, a stack overflow takes several times the stack's memory.
JVM_FLAGS = ["-XX:-UsePerfData", "-XX:StackReservedPages=0", "-Xlog:all=off", "-Xlog:all=warning:stderr"]
