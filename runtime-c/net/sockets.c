// TCP sockets that never block, and the lookup of names.
#include "poller.h"

#ifndef __wasi__
#include <errno.h>
#include <limits.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
  kPackedV4 = 6,
  kPackedV6 = 22,
  kLongestRead = 1 << 16,
  kSocketFlags = SOCK_NONBLOCK | SOCK_CLOEXEC,
};

// Gives the size.
static size_t pack_address(const dawn_address* address, char* out) {
  if (address->any.sa_family == AF_INET) {
    memcpy(out, &address->v4.sin_port, 2);
    memcpy(out + 2, &address->v4.sin_addr, 4);
    return kPackedV4;
  }
  uint32_t zone = htonl(address->v6.sin6_scope_id);
  memcpy(out, &address->v6.sin6_port, 2);
  memcpy(out + 2, &address->v6.sin6_addr, 16);
  memcpy(out + 18, &zone, 4);
  return kPackedV6;
}

static dawn_ref new_bytes_from(const char* bytes, size_t size) {
  return dawn_string_append(dawn_string_new((int64_t)size), bytes, size);
}

static dawn_ref packed_address(const dawn_address* address) {
  char packed[kPackedV6];
  return new_bytes_from(packed, pack_address(address, packed));
}

static dawn_address unpacked_address(dawn_ref packed) {
  const char* bytes = DAWN_ELEMENTS(char, packed);
  dawn_address address = {.v6 = {.sin6_family = AF_INET6}};
  if (DAWN_LENGTH(packed) == kPackedV4) {
    address.v4.sin_family = AF_INET;
    memcpy(&address.v4.sin_port, bytes, 2);
    memcpy(&address.v4.sin_addr, bytes + 2, 4);
    return address;
  }
  uint32_t zone;
  memcpy(&address.v6.sin6_port, bytes, 2);
  memcpy(&address.v6.sin6_addr, bytes + 2, 16);
  memcpy(&zone, bytes + 18, 4);
  address.v6.sin6_scope_id = ntohl(zone);
  return address;
}

static void set_socket_option(int descriptor, int level, int name, int value) {
  setsockopt(descriptor, level, name, &value, sizeof value);
}

// A listener passes these options on to its connections.
static int new_tcp_socket(const dawn_address* address) {
  int descriptor =
      socket(address->any.sa_family, SOCK_STREAM | kSocketFlags, 0);
  if (descriptor < 0) return -1;
  set_socket_option(descriptor, IPPROTO_TCP, TCP_NODELAY, 1);
  set_socket_option(descriptor, SOL_SOCKET, SO_KEEPALIVE, 1);
  if (address->any.sa_family == AF_INET6)
    set_socket_option(descriptor, IPPROTO_IPV6, IPV6_V6ONLY, 0);
  return descriptor;
}

// Gives the descriptor to the poller, or closes it after any failure.
static int64_t watched_socket(int64_t poller, int64_t handle, int descriptor,
                              int is_sound) {
  struct epoll_event event = {
      .events = EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLPRI | EPOLLET,
      .data = {.u64 = (uint64_t)handle}};
  if (dawn_record(is_sound &&
                  epoll_ctl(dawn_poller_of(poller)->epoll, EPOLL_CTL_ADD,
                            descriptor, &event) == 0))
    return descriptor;
  if (descriptor >= 0) close(descriptor);
  return -1;
}

int64_t dawn_net_listen(int64_t poller, int64_t handle, dawn_ref address) {
  dawn_address local = unpacked_address(address);
  int descriptor = new_tcp_socket(&local);
  if (descriptor >= 0)
    set_socket_option(descriptor, SOL_SOCKET, SO_REUSEADDR, 1);
  // The kernel cuts the backlog down to its own limit.
  return watched_socket(poller, handle, descriptor,
                        descriptor >= 0 &&
                            bind(descriptor, &local.any, sizeof local) == 0 &&
                            listen(descriptor, INT_MAX) == 0);
}

int64_t dawn_net_accept(int64_t poller, int64_t handle, int64_t listener) {
  socklen_t size = sizeof(dawn_address);
  int descriptor =
      accept4((int)listener, &dawn_poller_of(poller)->accepted_peer.any, &size,
              kSocketFlags);
  if (descriptor >= 0) return watched_socket(poller, handle, descriptor, 1);
  dawn_record(errno == EAGAIN);
  return -1;
}

dawn_ref dawn_net_accepted_peer(int64_t poller) {
  return packed_address(&dawn_poller_of(poller)->accepted_peer);
}

int64_t dawn_net_connect(int64_t poller, int64_t handle, dawn_ref address) {
  dawn_address peer = unpacked_address(address);
  int descriptor = new_tcp_socket(&peer);
  return watched_socket(
      poller, handle, descriptor,
      descriptor >= 0 && (connect(descriptor, &peer.any, sizeof peer) == 0 ||
                          errno == EINPROGRESS));
}

// A failure that comes between the two questions is followed by an event.
uint8_t dawn_net_is_connected(int64_t descriptor) {
  int error = 0;
  socklen_t size = sizeof error;
  getsockopt((int)descriptor, SOL_SOCKET, SO_ERROR, &error, &size);
  errno = error;
  dawn_address peer;
  size = sizeof peer;
  return dawn_record(error == 0) &&
         getpeername((int)descriptor, &peer.any, &size) == 0;
}

dawn_ref dawn_net_local_address(int64_t descriptor) {
  dawn_address local = {.v6 = {.sin6_family = AF_INET6}};
  socklen_t size = sizeof local;
  getsockname((int)descriptor, &local.any, &size);
  return packed_address(&local);
}

dawn_ref dawn_net_read(int64_t descriptor, int64_t most) {
  char buffer[kLongestRead];
  ssize_t count = recv((int)descriptor, buffer, (size_t)most, 0);
  if (count == 0) errno = ENODATA;
  dawn_record(count > 0 || errno == EAGAIN);
  return new_bytes_from(buffer, count < 0 ? 0 : (size_t)count);
}

int64_t dawn_net_write(int64_t descriptor, dawn_ref data, int64_t from) {
  ssize_t count = send((int)descriptor, DAWN_ELEMENTS(char, data) + from,
                       (size_t)(DAWN_LENGTH(data) - from), MSG_NOSIGNAL);
  dawn_record(count >= 0 || errno == EAGAIN);
  return count < 0 ? 0 : count;
}

uint8_t dawn_net_end_writing(int64_t descriptor) {
  shutdown((int)descriptor, SHUT_WR);
  return 0;
}

// The poller forgets it. If a child that is just starting still has a copy, its
// events have a handle that is no longer known.
uint8_t dawn_net_close(int64_t poller, int64_t descriptor) {
  (void)poller;
  close((int)descriptor);
  return 0;
}

// ---- Names. The thread shares nothing with the program but a pair of sockets.

typedef struct {
  int descriptor;
  char name[];
} name_lookup;

static void* answer_lookup(void* argument) {
  name_lookup* lookup = argument;
  struct addrinfo wanted = {.ai_socktype = SOCK_STREAM};
  struct addrinfo* found = NULL;
  if (getaddrinfo(lookup->name, NULL, &wanted, &found) == 0) {
    for (struct addrinfo* one = found; one != NULL; one = one->ai_next) {
      dawn_address address;
      memcpy(&address, one->ai_addr, one->ai_addrlen);
      char entry[1 + kPackedV6];
      size_t size = pack_address(&address, entry + 1);
      entry[0] = (char)size;
      send(lookup->descriptor, entry, 1 + size, MSG_NOSIGNAL);
    }
    freeaddrinfo(found);
  }
  close(lookup->descriptor);
  free(lookup);
  return NULL;
}

// The thread takes over the descriptor, if it starts. It gets no signals.
static int start_lookup(int descriptor, dawn_ref name) {
  size_t size = DAWN_LENGTH(name);
  name_lookup* lookup = calloc(1, sizeof *lookup + size + 1);
  if (lookup == NULL) return 0;
  lookup->descriptor = descriptor;
  memcpy(lookup->name, DAWN_ELEMENTS(char, name), size);
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  pthread_t thread;
  int error = pthread_create(&thread, NULL, answer_lookup, lookup);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  if (error == 0) return pthread_detach(thread) == 0;
  free(lookup);
  errno = error;
  return 0;
}

int64_t dawn_net_look_up(int64_t poller, int64_t handle, dawn_ref name) {
  int pair[2];
  if (!dawn_record(socketpair(AF_UNIX, SOCK_STREAM | kSocketFlags, 0, pair) ==
                   0))
    return -1;
  int has_started = start_lookup(pair[1], name);
  int64_t descriptor = watched_socket(poller, handle, pair[0], has_started);
  if (!has_started) close(pair[1]);
  return descriptor;
}
#endif
