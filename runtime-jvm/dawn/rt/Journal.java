package dawn.rt;

import java.util.Arrays;

/**
 * The elements that were overwritten in a buffer, oldest first.
 *
 * <p>An old version's element is in the first later entry for its slot, or else still in the
 * buffer. Only a program with one thread has journals.
 */
final class Journal {
  /** How many entries a search reads, rather than turn to the index. */
  private static final int NEAR = 8;
  /** How many old versions may get a buffer of their own, which bounds the memory of them all. */
  private static final int MOST_COPIES = 2;

  /** Where the last search found its element. */
  static int foundAt;

  private final Object buffer;
  private int[] slots = {};
  private Object elements;
  private int size;
  private Past latest;
  private int copies;
  /** For each slot: how many entries it has, and then their numbers. Made when first needed. */
  private int[][] index;
  private int indexed;

  /** The buffer as it was when the journal had {@code age} entries. */
  final class Past {
    private final int age = size;
    /** What reading it has cost, in elements that could have been copied. */
    private long debt;

    Object buffer() {
      return buffer;
    }

    /** Counts one read, and says whether a version should now be copied. */
    boolean isWorthLeaving(int length) {
      debt += 8;
      if (debt < length || copies == MOST_COPIES)
        return false;
      copies++;
      return true;
    }

    /** The buffer that has the slot's element, at {@link #foundAt}. */
    Object find(int slot) {
      int entry = size - age <= NEAR ? scan(age, slot) : search(age, slot);
      foundAt = entry < 0 ? slot : entry;
      return entry < 0 ? buffer : elements;
    }

    /** Undoes every later entry if there are few, and otherwise looks for each slot. */
    void restore(int from, int to, Object into, int at) {
      if (size - age > 4L * (to - from)) {
        for (int slot = from; slot < to; slot++) {
          Object holder = find(slot);
          Buffers.copy(holder, foundAt, into, at + slot - from, 1);
        }
        return;
      }
      Buffers.copy(buffer, from, into, at, to - from);
      for (int entry = size - 1; entry >= age; entry--) {
        if (slots[entry] >= from && slots[entry] < to)
          Buffers.copy(elements, entry, into, at + slots[entry] - from, 1);
      }
    }
  }

  Journal(Object buffer) {
    this.buffer = buffer;
  }

  int size() {
    return size;
  }

  Past now() {
    if (latest == null || latest.age != size)
      latest = new Past();
    return latest;
  }

  /** Records a slot that is about to be overwritten. */
  void note(int slot) {
    if (size == slots.length) {
      slots = Arrays.copyOf(slots, size + Buffers.room(size, 1, size + 7L));
      Object more = Buffers.like(buffer, slots.length);
      Buffers.copy(elements, 0, more, 0, size);
      elements = more;
    }
    slots[size] = slot;
    Buffers.copyOne(buffer, slot, elements, size++);
  }

  /** The slot's first entry from {@code age} on, or -1. */
  private int scan(int age, int slot) {
    for (int entry = age; entry < size; entry++) {
      if (slots[entry] == slot)
        return entry;
    }
    return -1;
  }

  /** The same, by bisection. */
  private int search(int age, int slot) {
    if (indexed < size)
      extendIndex();
    int[] entries = index[slot];
    if (entries == null || entries[entries[0]] < age)
      return -1;
    int at = Arrays.binarySearch(entries, 1, entries[0] + 1, age);
    return entries[at < 0 ? ~at : at];
  }

  private void extendIndex() {
    if (index == null)
      index = new int[Buffers.length(buffer)][];
    for (; indexed < size; indexed++) {
      int[] entries = index[slots[indexed]];
      if (entries == null)
        entries = new int[2];
      else if (entries[0] + 1 == entries.length)
        entries = Arrays.copyOf(entries, 2 * entries.length);
      entries[++entries[0]] = indexed;
      index[slots[indexed]] = entries;
    }
  }
}
