// The pages that small objects are cut from.
//
// Free lists alone would grow shuffled, until each allocation missed the cache,
// and would hold on to memory that another size needs. So when a large
// structure dies, its objects are only marked in their pages. A page then gives
// them out in the order of their addresses, and an empty one serves any size.
//
// Among threads a page belongs to one, to which the others post its objects.
#include "../internal.h"

#ifdef DAWN_THREADS
#include <pthread.h>
#endif

enum { kMarkWords = DAWN_PAGE_BYTES / sizeof(dawn_word) / 64 };

typedef struct page {
  // Its place in one of `lists`, while any object is marked.
  struct page* next;
  struct page** link;
  uint32_t marked;
  uint32_t places;
#ifdef DAWN_THREADS
  dawn_ref* mailbox;
#endif
  // A bit for each word at which an object may start.
  uint64_t marks[kMarkWords];
} page;

// By the size of their objects. The empty ones are under 0.
static DAWN_PER_THREAD page* lists[DAWN_MAX_SMALL_WORDS + 1];
// What is left of the newest run.
static DAWN_PER_THREAD char* unused;
static DAWN_PER_THREAD size_t unused_count;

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

static page* page_of(dawn_ref object) {
  return (page*)(void*)((char*)object - (uintptr_t)object % DAWN_PAGE_BYTES);
}

#ifdef DAWN_THREADS
enum {
  // A thread keeps this many empty pages, which its cache may still hold.
  kMostKeptPages = 64,
  kMostInParcel = 1024,
  // How often the others refill a list before a thread returns what it holds.
  kRefillsBetweenReturns = 64,
};

// A chain of this thread's objects that others have freed. It outlives the
// thread, as its pages do.
static _Thread_local dawn_ref* mailbox;
// Objects on their way to one mailbox.
static _Thread_local struct {
  dawn_ref first;
  dawn_ref last;
  int count;
} parcel;

static _Thread_local int kept_page_count;
static pthread_mutex_t spare_pages_lock = PTHREAD_MUTEX_INITIALIZER;
static page* spare_pages;

static _Atomic uint64_t refills;
// What `refills` would be had only this thread added to it since it last
// returned its objects.
static _Thread_local uint64_t refills_accounted;

static void post_parcel(void) {
  if (parcel.count == 0) return;
  dawn_ref* to = page_of(parcel.first)->mailbox;
  parcel.last->w[0].r = __atomic_load_n(to, __ATOMIC_RELAXED);
  while (!__atomic_compare_exchange_n(to, &parcel.last->w[0].r, parcel.first, 1,
                                      __ATOMIC_RELEASE, __ATOMIC_RELAXED)) {
  }
  parcel.count = 0;
}

DAWN_OUT_OF_LINE static void post(dawn_ref object) {
  if (parcel.count == kMostInParcel ||
      (parcel.count > 0 &&
       page_of(parcel.first)->mailbox != page_of(object)->mailbox))
    post_parcel();
  if (parcel.count++ == 0) parcel.last = object;
  object->w[0].r = parcel.first;
  parcel.first = object;
}

DAWN_OUT_OF_LINE static void keep_empty(page* empty) {
  if (kept_page_count < kMostKeptPages) {
    ++kept_page_count;
    enlist(empty, 0);
    return;
  }
  dawn_probe_stack();
  pthread_mutex_lock(&spare_pages_lock);
  empty->next = spare_pages;
  spare_pages = empty;
  pthread_mutex_unlock(&spare_pages_lock);
}

static page* take_empty(void) {
  if (lists[0] != NULL) {
    --kept_page_count;
    return unlisted(lists[0]);
  }
  dawn_probe_stack();
  pthread_mutex_lock(&spare_pages_lock);
  page* empty = spare_pages;
  if (empty != NULL) spare_pages = empty->next;
  pthread_mutex_unlock(&spare_pages_lock);
  return empty;
}

static void before_refill(void) {
  ++refills;
  ++refills_accounted;
  if (mailbox == NULL) {
    mailbox = dawn_reallocate(NULL, sizeof(dawn_ref));
    *mailbox = NULL;
  }
  dawn_ref object = __atomic_exchange_n(mailbox, NULL, __ATOMIC_ACQUIRE);
  for (dawn_ref next; object != NULL; object = next) {
    next = object->w[0].r;
    dawn_return_to_page(object);
  }
}

void dawn_return_spare_objects(void) {
  if (refills - refills_accounted >= kRefillsBetweenReturns) {
    refills_accounted = refills;
    for (int words = 1; words <= DAWN_MAX_SMALL_WORDS; ++words) {
      for (dawn_ref object; (object = DAWN_FREE_LISTS[words]) != NULL;) {
        DAWN_FREE_LISTS[words] = object->w[0].r;
        object->head.words = (uint8_t)words;
        dawn_return_to_page(object);
      }
    }
  }
  post_parcel();
}
#else
static void keep_empty(page* empty) { enlist(empty, 0); }
static page* take_empty(void) {
  return lists[0] != NULL ? unlisted(lists[0]) : NULL;
}
static void before_refill(void) {}
#endif

void dawn_return_to_page(dawn_ref object) {
  page* home = page_of(object);
#ifdef DAWN_THREADS
  if (home->mailbox != mailbox) {
    post(object);
    return;
  }
#endif
  size_t word = (uintptr_t)object % DAWN_PAGE_BYTES / sizeof(dawn_word);
  home->marks[word / 64] |= (uint64_t)1 << word % 64;
  if (home->marked++ == 0) enlist(home, object->head.words);
  if (home->marked == home->places) keep_empty(unlisted(home));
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
#ifdef DAWN_THREADS
  empty->mailbox = mailbox;
#endif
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
  before_refill();
  if (lists[words] != NULL) return chain_marked(unlisted(lists[words]));
  page* empty = take_empty();
  return chain_all(empty != NULL ? empty : new_page(), words);
}

void dawn_forget_pages(void) {
  unused_count = 0;
  for (int words = 0; words <= DAWN_MAX_SMALL_WORDS; ++words) {
    lists[words] = NULL;
    DAWN_FREE_LISTS[words] = NULL;
  }
}
