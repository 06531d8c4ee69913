// Sockets, and waiting for them.
#ifndef DAWN_RUNTIME_NET_H
#define DAWN_RUNTIME_NET_H

#include "object.h"

#endif
