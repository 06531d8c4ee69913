// The pages that small objects are cut from.
//
// Free lists alone would grow shuffled, until each allocation missed the cache,
// and would hold on to memory that another size needs. So when a large
// structure dies, its objects are only marked in their pages. A page then gives
// them out in the order of their addresses, and an empty one serves any size.
#include "../internal.h"

enum { kMarkWords = DAWN_PAGE_BYTES / sizeof(dawn_word) / 64 };

typedef struct page {
  // Its place in one of `lists`, while any object is marked.
  struct page* next;
  struct page** link;
  uint32_t marked;
  uint32_t places;
  // A bit for each word at which an object may start.
  uint64_t marks[kMarkWords];
} page;

// By the size of their objects. The empty ones are under 0.
static page* lists[DAWN_MAX_SMALL_WORDS + 1];
// What is left of the newest run.
static char* unused;
static size_t unused_count;

static void enlist(page* listed, size_t words) {
  listed->link = &lists[words];
  listed->next = lists[words];
  if (listed->next != NULL) listed->next->link = &listed->next;
  lists[words] = listed;
}

static page* unlisted(page* listed) {
  *listed->link = listed->next;
  if (listed->next != NULL) listed->next->link = listed->link;
  return listed;
}

void dawn_return_to_page(dawn_ref object) {
  size_t offset = (uintptr_t)object % DAWN_PAGE_BYTES;
  page* home = (page*)(void*)((char*)object - offset);
  size_t word = offset / sizeof(dawn_word);
  home->marks[word / 64] |= (uint64_t)1 << word % 64;
  if (home->marked++ == 0) enlist(home, object->head.words);
  if (home->marked == home->places) enlist(unlisted(home), 0);
}

static int lowest_bit_of(uint64_t bits) {
#if defined(__GNUC__) && !defined(__TINYC__)
  return __builtin_ctzll(bits);
#else
  return (int)dawn_int_count_ones((int64_t)(~bits & (bits - 1)));
#endif
}

static dawn_ref chain_marked(page* used) {
  dawn_word first;
  dawn_word* end = &first;
  for (size_t i = 0; i < kMarkWords; ++i) {
    for (uint64_t bits = used->marks[i]; bits != 0; bits &= bits - 1) {
      end->r = (dawn_ref)((dawn_word*)used + 64 * i + lowest_bit_of(bits));
      end = end->r->w;
    }
    used->marks[i] = 0;
  }
  end->r = NULL;
  used->marked = 0;
  return first.r;
}

static dawn_ref chain_all(page* empty, size_t words) {
  size_t size = sizeof(dawn_header) + words * sizeof(dawn_word);
  *empty = (page){.places = (DAWN_PAGE_BYTES - sizeof(page)) / size};
  dawn_ref next = NULL;
  for (size_t i = empty->places; i-- > 0;) {
    dawn_ref object = (dawn_ref)((char*)(empty + 1) + i * size);
    object->w[0].r = next;
    next = object;
  }
  return next;
}

static page* new_page(void) {
  if (unused_count == 0) unused = dawn_new_pages(&unused_count);
  --unused_count;
  unused += DAWN_PAGE_BYTES;
  dawn_bytes_taken += DAWN_PAGE_BYTES;
  return (page*)(void*)(unused - DAWN_PAGE_BYTES);
}

dawn_ref dawn_new_free_list(size_t words) {
  if (lists[words] != NULL) return chain_marked(unlisted(lists[words]));
  return chain_all(lists[0] != NULL ? unlisted(lists[0]) : new_page(), words);
}

void dawn_forget_pages(void) {
  unused_count = 0;
  for (int words = 0; words <= DAWN_MAX_SMALL_WORDS; ++words) {
    lists[words] = NULL;
    dawn_free_lists[words] = NULL;
  }
}
