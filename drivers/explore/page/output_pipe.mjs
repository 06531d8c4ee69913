// Carries a program's output from its worker to the page, through shared memory. As with any pipe, the writer
// waits while it is full, so a program that prints without end cannot flood the page.

const CAPACITY = 1 << 17;
const [WRITTEN, READ] = [0, 1];

export class OutputPipe {
  /** @param {SharedArrayBuffer} memory the other end's */
  constructor(memory = new SharedArrayBuffer(8 + 2 * CAPACITY)) {
    this.memory = memory;
    // Of bytes so far. They wrap.
    this.counts = new Int32Array(memory, 0, 2);
    this.bytes = new Uint8Array(memory, 8, CAPACITY);
    // Each byte's descriptor.
    this.descriptors = new Uint8Array(memory, 8 + CAPACITY, CAPACITY);
  }

  /**
   * @param {number} descriptor
   * @param {Uint8Array} bytes
   */
  write(descriptor, bytes) {
    while (bytes.length > 0) {
      const [written, read] = [this.counts[WRITTEN], Atomics.load(this.counts, READ)];
      const at = written & (CAPACITY - 1);
      const size = Math.min(bytes.length, CAPACITY - at, CAPACITY - ((written - read) | 0));
      if (size === 0) Atomics.wait(this.counts, READ, read);
      this.bytes.set(bytes.subarray(0, size), at);
      this.descriptors.fill(descriptor, at, at + size);
      Atomics.add(this.counts, WRITTEN, size);
      bytes = bytes.subarray(size);
    }
  }

  /** @returns {{descriptor: number, bytes: Uint8Array}[]} what has been written since the last time */
  read() {
    const written = Atomics.load(this.counts, WRITTEN);
    const parts = [];
    for (let read = this.counts[READ]; read !== written; ) {
      const at = read & (CAPACITY - 1);
      const limit = Math.min(CAPACITY, at + ((written - read) | 0));
      let end = at + 1;
      while (end < limit && this.descriptors[end] === this.descriptors[at]) end++;
      parts.push({ descriptor: this.descriptors[at], bytes: this.bytes.slice(at, end) });
      read = (read + end - at) | 0;
    }
    Atomics.store(this.counts, READ, written);
    Atomics.notify(this.counts, READ);
    return parts;
  }
}
