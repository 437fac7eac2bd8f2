// Decodes the bulk data that `packed` and `Numbers` in sim/ops/reports/packing.hpp write.

/** @param {Packed} text */
async function unpack(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; ++i) bytes[i] = binary.charCodeAt(i);
  const stream = /** @type {ReadableStream} */ (new Response(bytes).body);
  return new Uint8Array(await new Response(stream.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer());
}

/** Reads signed whole numbers that are stored as zigzag varints. */
class NumberReader {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.at = 0;
  }

  // This method multiplies, because JavaScript's shifts would cut a number to 32 bits.
  next() {
    const first = this.bytes[this.at++];
    let size = (first & 0x7f) >> 1;
    for (let byte = first, weight = 64; byte >= 0x80; weight *= 128) {
      byte = this.bytes[this.at++];
      size += (byte & 0x7f) * weight;
    }
    return first & 1 ? -size - 1 : size;
  }

  /**
   * Reads a count, and then that many entries.
   * @template Entry @param {() => Entry} readEntry
   */
  list(readEntry) {
    return Array.from({ length: this.next() }, readEntry);
  }
}
