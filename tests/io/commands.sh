#!/bin/bash
# What the scripts of cases.py use, beside `io`.

umask 022

# Gives up after a minute.
await() {
  for _ in {1..3000}; do
    "$@" && return
    sleep 0.02
  done
  echo "never true: $*"
}

# Three lines, of which the last two come only once the reader has printed something to `out`.
slowly() {
  echo a
  await test -s out
  sleep 0.2
  printf 'b\nc\n'
}

# Runs a command once the program has had time to fill its pipe.
once_started() {
  await test -d started
  sleep 0.3
  "$@"
}

# Starts a command, with its id in $pid. A shell would have it ignore SIGINT.
start() {
  env --default-signal "$@" <&0 &
  pid=$!
}

# Sends the signal, and prints the status.
stop() {
  kill -s "$1" "$pid"
  wait "$pid" 2>/dev/null
  echo $?
}

cpu_ticks() { cut -d' ' -f14 "/proc/$pid/stat"; }

has_computed_since() { (($(cpu_ticks) > $1 + 25)); }

await_computing() {
  await test -d started
  await has_computed_since "$(cpu_ticks)"
}

# Prints what the steps have handed over, with no chance to flush at the end.
seen_while_running() {
  start io "$@" >out
  await test -s out
  stop KILL >/dev/null
  cat out
}

modes() { stat -c %a "$@" | xargs; }

# nonblocking DESCRIPTOR COMMAND...
nonblocking() {
  "$PYTHON" -c '
import os, sys
os.set_blocking(int(sys.argv[1]), False)
os.execvp(sys.argv[2], sys.argv[2:])' "$@"
}

# Runs a command whose stdin is a socket, as under node or systemd.
through_socket() {
  "$PYTHON" -c '
import os, socket, subprocess, sys
ours, theirs = socket.socketpair()
child = subprocess.Popen(sys.argv[1:], stdin=theirs)
while part := os.read(0, 4096):
    ours.sendall(part)
ours.close()
child.wait()' "$@"
}

# Its stdout is a socket that keeps each write apart.
count_writes() {
  "$PYTHON" -c '
import socket, subprocess, sys
ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
with theirs:
    child = subprocess.Popen(sys.argv[1:], stdout=theirs)
sizes = [len(part) for part in iter(lambda: ours.recv(1 << 20), b"")]
child.wait()
print(sum(sizes), "bytes in", "fewer than 10" if len(sizes) < 10 else len(sizes), "writes")' "$@"
}
