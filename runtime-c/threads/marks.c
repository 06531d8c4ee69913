// Marks the objects that several threads may reach.
#include "../internal.h"

#ifdef DAWN_THREADS
// An object, and those of its references that are still to be followed.
typedef struct {
  dawn_ref object;
  dawn_children rest;
  int in_first_row;
} visit;

// The next of them that is unmarked and either a cell or a holder of others, or
// null. It marks the rest on the way.
static dawn_ref next_to_visit(visit* at) {
  for (; at->rest.rows > 0; --at->rest.rows) {
    while (at->in_first_row < at->rest.in_row) {
      dawn_ref child = dawn_child_in(at->rest.first, at->in_first_row++);
      if (dawn_is_marked(child)) continue;
      if (child->head.references != 0 || child->head.tag == DAWN_TAG_CELL)
        return child;
      child->head.count |= DAWN_TOP_COUNT_BIT;
    }
    at->in_first_row = 0;
    at->rest.first += at->rest.stride;
  }
  return NULL;
}

// An object is marked after all that it reaches. So a cell leaves nothing to
// undo, and no object is walked again once it is marked.
int dawn_mark(dawn_ref root) {
  visit* path = NULL;
  size_t depth = 0;
  size_t room = 0;
  dawn_ref next = dawn_is_marked(root) ? NULL : root;
  while (next != NULL && next->head.tag != DAWN_TAG_CELL) {
    if (depth == room) {
      room = 2 * room + 8;
      path = dawn_reallocate(path, room * sizeof *path);
    }
    path[depth++] = (visit){next, dawn_children_of(next), 0};
    while (depth > 0 && (next = next_to_visit(&path[depth - 1])) == NULL)
      path[--depth].object->head.count |= DAWN_TOP_COUNT_BIT;
  }
  dawn_deallocate(path);
  return next == NULL;
}
#endif
