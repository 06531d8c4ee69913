// What the files of this folder share.
#ifndef DAWN_RUNTIME_NET_POLLER_H
#define DAWN_RUNTIME_NET_POLLER_H

#include "../internal.h"

#ifndef __wasi__
#include <netinet/in.h>
#include <sys/epoll.h>

enum { DAWN_MOST_EVENTS = 256 };

typedef union {
  struct sockaddr any;
  struct sockaddr_in v4;
  struct sockaddr_in6 v6;
} dawn_address;

typedef struct {
  int epoll;
  // An eventfd, to which the handler of signals writes.
  int signals;
  dawn_address accepted_peer;
  struct epoll_event events[DAWN_MOST_EVENTS];
} dawn_poller;

DAWN_INLINE dawn_poller* dawn_poller_of(int64_t poller) {
  return (dawn_poller*)(intptr_t)poller;  // NOLINT(performance-no-int-to-ptr)
}
#endif

#endif
