// What streams share with stdin, pipes and children.
#ifndef DAWN_RUNTIME_OS_STREAMS_H
#define DAWN_RUNTIME_OS_STREAMS_H

#include "../internal.h"

// The buffered bytes of stdin, after waiting for one. There are none at the
// end.
const char* dawn_peek_input(size_t* size);
void dawn_skip_input(size_t size);

// Makes a stream of one end of a pipe, and gives its id. After a failure it has
// closed the descriptor, and gives -1.
int64_t dawn_adopt_pipe(int descriptor, dawn_ref name);
// -1, with the status set, unless the stream is open.
int dawn_descriptor_of(int64_t id);
// Whether the stream is open, and its buffer has taken bytes from it.
int dawn_has_read_ahead(int64_t id);
// Lets out all that a child or a person may be waiting for.
void dawn_flush_before_waiting(void);

#endif
