// What emitted C sees of the runtime: objects, and one function for each entry
// of ir-schema/primitives.h. The hot paths are inline. These headers include
// little, as every build parses them.
#ifndef DAWN_RUNTIME_DAWN_H
#define DAWN_RUNTIME_DAWN_H

#include "arrays.h"
#include "cells.h"
#include "control.h"
#include "io.h"
#include "jobs.h"
#include "net.h"
#include "numbers.h"
#include "object.h"
#include "text.h"

#endif
