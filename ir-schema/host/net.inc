// Sockets, and waiting for them. runtime-c/net.h has the contracts.
