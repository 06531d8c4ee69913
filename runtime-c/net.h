// Sockets, and waiting for them. WASI has none of it, and nothing here waits
// but dawn_net_wait. std/internal/addresses.dawn says how addresses are packed.
//
// A new socket is watched by the poller, and its events carry the `handle` that
// it was made with. A short read, or a call that does nothing, is followed by
// an event when it can do more. Those that give a descriptor, or read or write,
// set the io status.
#ifndef DAWN_RUNTIME_NET_H
#define DAWN_RUNTIME_NET_H

#include "object.h"

#ifdef __cplusplus
extern "C" {
#endif

// It also raises the soft limit on open files. It sets the io status.
int64_t dawn_net_open_poller(void);
uint8_t dawn_net_close_poller(int64_t poller);
// Gives the number of events. It may give none before the time is up.
int64_t dawn_net_wait(int64_t poller, int64_t timeout_ns);
// A handle above three bits: 1 readable, 2 writable, and 4 for a socket that
// may be readable from now on with no further event. Handle 0 is a signal.
int64_t dawn_net_event(int64_t poller, int64_t index);
// Whether the next SIGTERM or SIGINT is an event. One that is ignored stays so.
uint8_t dawn_net_catch_stop(int64_t poller, uint8_t is_caught);

int64_t dawn_net_listen(int64_t poller, int64_t handle, dawn_ref address);
// -1 when no connection is waiting.
int64_t dawn_net_accept(int64_t poller, int64_t handle, int64_t listener);
// Of the last connection that was accepted.
dawn_ref dawn_net_accepted_peer(int64_t poller);
int64_t dawn_net_connect(int64_t poller, int64_t handle, dawn_ref address);
// False while it is still trying. It sets the io status.
uint8_t dawn_net_is_connected(int64_t descriptor);
// A socket from which to read the name's addresses, each after a byte with its
// size. A thread looks them up, and closing the socket abandons it.
int64_t dawn_net_look_up(int64_t poller, int64_t handle, dawn_ref name);
dawn_ref dawn_net_local_address(int64_t descriptor);
// `most` is from 1 to 65,536. The end of the stream is the failure ENODATA.
dawn_ref dawn_net_read(int64_t descriptor, int64_t most);
// Gives how many of the bytes after `from` it has written.
int64_t dawn_net_write(int64_t descriptor, dawn_ref data, int64_t from);
uint8_t dawn_net_end_writing(int64_t descriptor);
uint8_t dawn_net_close(int64_t poller, int64_t descriptor);

#ifdef __cplusplus
}
#endif
#endif
