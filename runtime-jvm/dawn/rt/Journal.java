package dawn.rt;

import java.util.Map;
import java.util.TreeMap;

/**
 * One page of the elements that were overwritten in a buffer, oldest first.
 *
 * <p>A page points only to newer ones, so what no old version needs is garbage. An old version's
 * element is in the first later entry for its slot, or else still in the buffer.
 */
final class Journal {
  private static final int PAGE = 32;
  /** How many pages a search reads before it turns to the index. */
  private static final int NEAR = 2;

  /** Where the last search found its element. Only a program with one thread has journals. */
  static int foundAt;

  /** What all the pages share. */
  private static final class Index {
    int pageCount;
    /** By slot and then by the page's number. It is made when first needed. */
    TreeMap<Long, Journal> pages;
    Journal newestIndexed;
  }

  final Object buffer;
  private final Index index;
  private final int number;
  private final int[] slots = new int[PAGE];
  private final Object elements;
  private byte size;
  private boolean isIndexed;
  private Journal next;
  /** What reading the versions on this page has cost, in elements that could have been copied. */
  private int debt;

  Journal(Object buffer) {
    this(buffer, new Index());
  }

  private Journal(Object buffer, Index index) {
    this.buffer = buffer;
    this.index = index;
    number = index.pageCount++;
    elements = Buffers.like(buffer, PAGE);
  }

  byte size() {
    return size;
  }

  int total() {
    return number * PAGE;
  }

  /** Records a slot that is about to be overwritten, and gives the newest page. */
  Journal note(int slot) {
    slots[size] = slot;
    Buffers.copyOne(buffer, slot, elements, size);
    return ++size < PAGE ? this : (next = new Journal(buffer, index));
  }

  /** Counts one read, and says whether the reads by now have cost as much as a copy. */
  boolean isWorthLeaving(int length) {
    debt += 8;
    if (debt < length)
      return false;
    debt = 0;
    return true;
  }

  /** Whether undoing every later entry costs about as little as finding this many elements. */
  boolean isNear(int count) {
    return index.pageCount - number <= NEAR + count;
  }

  private boolean has(int from, int slot) {
    for (int i = from; i < size; i++) {
      if (slots[i] == slot) {
        foundAt = i;
        return true;
      }
    }
    return false;
  }

  /** The buffer that holds the slot's element as it was after {@code age} entries of this page. */
  Object find(int age, int slot) {
    if (has(age, slot))
      return elements;
    Journal page = next;
    if (!isNear(0)) {
      page.indexFullPages();
      Map.Entry<Long, Journal> first = index.pages.ceilingEntry(page.keyOf(slot));
      page = first != null && first.getKey() >> 32 == slot ? first.getValue()
                                                           : index.newestIndexed.next;
    }
    for (; page != null; page = page.next) {
      if (page.has(0, slot))
        return page.elements;
    }
    foundAt = slot;
    return buffer;
  }

  private long keyOf(int slot) {
    return (long) slot << 32 | number;
  }

  /** The indexed pages are always consecutive, and this page is full. */
  private void indexFullPages() {
    if (index.pages == null)
      index.pages = new TreeMap<>();
    Journal newest = index.newestIndexed;
    if (newest != null)
      newest.next.indexOnward();
    indexOnward();
  }

  private void indexOnward() {
    for (Journal page = this; page.next != null && !page.isIndexed; page = page.next) {
      page.isIndexed = true;
      for (int slot : page.slots) index.pages.put(page.keyOf(slot), page);
      if (page.next.next == null)
        index.newestIndexed = page;
    }
  }

  /** Copies slots, as they were after {@code age} entries of this page. */
  void restore(int age, int from, int to, Object into, int at) {
    System.arraycopy(buffer, from, into, at, to - from);
    Journal[] pages = new Journal[index.pageCount - number];
    for (Journal page = this; page != null; page = page.next) pages[page.number - number] = page;
    for (int p = pages.length - 1; p >= 0; p--) {
      Journal page = pages[p];
      for (int i = page.size - 1; i >= (p == 0 ? age : 0); i--) {
        if (page.slots[i] >= from && page.slots[i] < to)
          Buffers.copyOne(page.elements, i, into, at + page.slots[i] - from);
      }
    }
  }
}
