package dawn.rt;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * The JIT compiler is not to inline this method. The build pads it past the size that it would.
 *
 * <p>Compiling is a large part of a short run. A call costs a few nanoseconds, and a copy of a slow
 * path or of a loop at each of a primitive's uses costs milliseconds.
 */
@Target(ElementType.METHOD)
@interface OutOfLine {}
