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

// A session with a GPU, or 0 where there can be none. It loads nothing yet.
int64_t dawn_cuda_open(void);
// Serves one of the requests that cuda/cuda.c names. "close" ends the session.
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

#ifdef __cplusplus
}
#endif
#endif
