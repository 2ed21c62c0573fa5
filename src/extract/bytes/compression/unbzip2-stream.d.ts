declare module 'unbzip2-stream/lib/bzip2.js' {
  /** Reads so many bits, or moves to the next whole byte when given null. */
  type Bits = (count: number | null) => number;
  const bzip2: {
    /** Returns the block size in units of 100,000 bytes. */
    header(bits: Bits): number;
    /** Expands one block and returns the running checksum, or null at the end of the stream. */
    decompress(bits: Bits, write: (byte: number) => void, work: Int32Array, size: number, crc: number): number | null;
  };
  export default bzip2;
}
