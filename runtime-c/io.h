// The program's start, the console, processes, clocks, the GPU and files. A
// list of names is one string, with a NUL after each name.
#ifndef DAWN_RUNTIME_IO_H
#define DAWN_RUNTIME_IO_H

#include "object.h"

#ifdef __cplusplus
extern "C" {
#endif

// Runs `entry` on a large stack, and gives the exit status.
int dawn_start(int argc, char** argv, void (*entry)(void));
void dawn_set_arguments(int count, char** arguments);
void dawn_flush(void);
// From now on a signal that ends the program first lets out what this thread
// has printed. One that is ignored or handled stays so.
void dawn_flush_on_signals(void);
// These go around each call of an `extern c` stub.
void dawn_stub_enter(void);
void dawn_stub_leave(void);

// 0 when the last io primitive that can fail did not.
int64_t dawn_io_status(void);
dawn_ref dawn_io_status_text(int64_t status);
uint8_t dawn_io_status_is_missing(int64_t status);

uint8_t dawn_console_write(uint8_t to_stderr, dawn_ref text);
uint8_t dawn_console_flush(void);
// Whether a write has found that stdout has no reader.
uint8_t dawn_console_is_closed(void);
// -1 at the end of input. These three end the program if stdin cannot be read.
int64_t dawn_console_read_byte(void);
// Without its line end. Fails at the end of input.
dawn_ref dawn_console_read_line(void);
uint8_t dawn_console_ready(int64_t timeout_ms);

dawn_ref dawn_process_arguments(void);
dawn_ref dawn_process_directory(void);
dawn_ref dawn_process_variable(dawn_ref name);
// An empty path leaves that stream as it is. Gives the exit status, or after a
// failure what is at fault: 0 the program, 1 `out_path` and 2 `err_path`.
int64_t dawn_process_run(dawn_ref arguments, dawn_ref out_path,
                         dawn_ref err_path);
uint8_t dawn_process_exit(int64_t status);

// Nanoseconds since 1970, or else on a clock that never goes back.
int64_t dawn_clock_read(uint8_t is_wall);
uint8_t dawn_clock_sleep(int64_t nanoseconds);

// From the system's generator for secrets. A failure ends the program.
dawn_ref dawn_random_bytes(int64_t count);

// Adds one to the counter with that key. Each starts at 0.
uint8_t dawn_coverage_hit(int64_t key);
// The key and the count of each counter that was hit, as two int64_t.
dawn_ref dawn_coverage_counts(void);

// A session with a GPU, or 0 where there can be none. It loads nothing yet.
int64_t dawn_cuda_open(void);
// Serves one of the requests that cuda/*.c name. "close" ends the session.
dawn_ref dawn_cuda_request(int64_t handle, dawn_ref request, dawn_ref numbers,
                           dawn_ref data, dawn_ref names);
// Of the last request: nothing, or a kind, a newline and a message.
dawn_ref dawn_cuda_failure(int64_t handle);

// A link to one of the standard streams, such as /dev/stdout, stands for that
// stream: it is not opened anew, and so keeps its place and what it holds.

// 0 absent, 1 a directory, 2 a symbolic link, 3 anything else.
int64_t dawn_file_kind(dawn_ref path, uint8_t follow_links);
dawn_ref dawn_file_read(dawn_ref path);
uint8_t dawn_file_write(dawn_ref path, dawn_ref content);
// In one write, so that two processes' appends do not mix.
uint8_t dawn_file_append(dawn_ref path, dawn_ref content);
// Neither number is negative. Fails for a pipe, which has no positions.
dawn_ref dawn_file_read_range(dawn_ref path, int64_t offset, int64_t most);
// -1 for anything but a regular file.
int64_t dawn_file_size(dawn_ref path);
// The bytes of the file system that holds the path: all, or those still usable.
int64_t dawn_file_space(dawn_ref path, uint8_t is_total);
uint8_t dawn_file_make_directory(dawn_ref path);
// Creates a file or directory whose path starts with `prefix`.
dawn_ref dawn_file_make_temporary(dawn_ref prefix, uint8_t is_directory);
uint8_t dawn_file_delete(dawn_ref path);
uint8_t dawn_file_rename(dawn_ref from, dawn_ref to);
uint8_t dawn_file_copy_permissions(dawn_ref from, dawn_ref to);
dawn_ref dawn_file_list(dawn_ref path);
dawn_ref dawn_file_real_path(dawn_ref path);
// Four words: the kind (0 regular, 1 a directory, 2 a symbolic link, 3 anything
// else), the size, and the nanoseconds of the last change and the last access.
dawn_ref dawn_file_info(dawn_ref path, uint8_t follow_links);
// Neither time is negative.
uint8_t dawn_file_set_times(dawn_ref path, int64_t modified, int64_t accessed);
// Does nothing unless it is a regular file or a directory.
uint8_t dawn_file_sync(dawn_ref path);

// A stream is an open file with a buffer. Its id is never used again, and one
// that is not open fails with EBADF. 0, 1 and 2 are the standard streams. What
// is still buffered when the program ends is written then.

// The mode is 0 to read, 1 to write, 2 to append, 3 to create a new file, and 4
// to both read and write.
int64_t dawn_stream_open(dawn_ref path, int64_t mode);
// From 1 to `most` bytes, or none at the end.
dawn_ref dawn_stream_read(int64_t id, int64_t most);
// Up to and with the next line feed, but at most `most` bytes.
dawn_ref dawn_stream_read_line(int64_t id, int64_t most);
// One more than the whole lines read since it was opened or moved.
int64_t dawn_stream_line_number(int64_t id);
// Once a write has failed, these three and the close fail in the same way.
uint8_t dawn_stream_write(int64_t id, dawn_ref content);
uint8_t dawn_stream_flush(int64_t id);
uint8_t dawn_stream_sync(int64_t id);
// From 0 the start, 1 the position or 2 the end. Gives the new position.
int64_t dawn_stream_seek(int64_t id, int64_t offset, int64_t origin);
// The standard streams stay open.
uint8_t dawn_stream_close(int64_t id);

// Two words: the streams that read and write a new pipe.
dawn_ref dawn_child_pipe(dawn_ref name);
// Waits until `in` takes a byte, or `out` or `err` gives one or ends, and gives
// the bits 1, 2 and 4 for those that do. It may give none before its time. A
// negative id is left out, and a negative time has no end. These pipes are used
// by nothing but the next function, dawn_stream_read and dawn_stream_close.
int64_t dawn_child_await_pipes(int64_t in, int64_t out, int64_t err,
                               int64_t timeout_ms);
// Writes what the pipe has room for, from byte `from`, and gives the count.
int64_t dawn_child_offer(int64_t in, dawn_ref content, int64_t from);
// Each of `settings` is "name=value", or a name to unset, and no name comes
// twice. An empty `directory` is ours. The last three are streams, which the
// caller still has to close. Gives an id that is never used again.
int64_t dawn_child_start(dawn_ref arguments, dawn_ref settings,
                         uint8_t inherits_variables, dawn_ref directory,
                         int64_t in, int64_t out, int64_t err);
// These four fail with EBADF for a child that has been forgotten.
int64_t dawn_child_pid(int64_t id);
// The exit status, or -1 after the time, unless that is negative.
int64_t dawn_child_wait(int64_t id, int64_t timeout_ms);
// SIGKILL, or else SIGTERM. Nothing once the child has been waited for.
uint8_t dawn_child_signal(int64_t id, uint8_t is_forced);
// For a child that has been waited for.
uint8_t dawn_child_forget(int64_t id);

#ifdef __cplusplus
}
#endif
#endif
