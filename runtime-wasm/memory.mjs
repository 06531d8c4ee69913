// A module's memory, as WASI's calls read and write it.

export class Memory {
  /** @param {() => ArrayBuffer} buffer the current one, as growing replaces it */
  constructor(buffer) {
    this.buffer = buffer;
    this.whole = new Uint8Array();
    this.wholeView = new DataView(this.whole.buffer);
  }

  /** Asking the engine is slow, and a buffer that was replaced is empty. */
  refresh() {
    if (this.whole.length > 0) return;
    this.whole = new Uint8Array(this.buffer());
    this.wholeView = new DataView(this.whole.buffer);
  }

  /** @returns {DataView} */
  get view() {
    this.refresh();
    return this.wholeView;
  }

  /** @type {(address: number, size: number) => Uint8Array} */
  bytes(address, size) {
    this.refresh();
    return this.whole.subarray(address, address + size);
  }

  /** @type {(address: number, count: number) => Uint8Array[]} */
  vectors(address, count) {
    const { view } = this;
    const parts = [];
    for (let at = address; parts.length < count; at += 8) {
      parts.push(this.bytes(view.getUint32(at, true), view.getUint32(at + 4, true)));
    }
    return parts;
  }

  /** @type {(address: number, value: number) => void} */
  set32(address, value) {
    this.view.setUint32(address, value, true);
  }

  /**
   * @param {number} address
   * @param {(bigint | number)[]} values
   */
  set64(address, ...values) {
    values.forEach((value, i) => this.view.setBigUint64(address + 8 * i, BigInt(value), true));
  }
}
