// The packets of public keys and signatures, after RFC 9580, sections 4.2 and 5.

export interface Packet {
  type: number;
  /** The offsets of its body. The end may lie past the bytes. */
  start: number;
  end: number;
}

export const SIGNATURE = 2;
const PUBLIC_KEY = 6;
const TRUST = 12;
export const USER_ID = 13;
const PUBLIC_SUBKEY = 14;
export const USER_ATTRIBUTE = 17;
const KEYRING_PACKETS = new Set([SIGNATURE, PUBLIC_KEY, TRUST, USER_ID, PUBLIC_SUBKEY, USER_ATTRIBUTE]);

/** The packet at an offset, if it is one that a public keyring holds. */
export function packetAt(bytes: Buffer, at: number): Packet | undefined {
  const [tag = 0, first = 0, second = 0] = bytes.subarray(at, at + 3);
  const isLegacy = tag >> 6 === 2;
  const type = isLegacy ? (tag >> 2) & 15 : tag - 0xc0;
  if (!KEYRING_PACKETS.has(type)) return undefined;
  const body = (headerBytes: number, length: number): Packet => ({
    type,
    start: at + headerBytes,
    end: at + headerBytes + length,
  });
  const counted = (from: number, width: number): Packet | undefined =>
    at + from + width <= bytes.length ? body(from + width, bytes.readUIntBE(at + from, width)) : undefined;
  if (isLegacy) return (tag & 3) < 3 ? counted(1, 1 << (tag & 3)) : undefined;
  if (first < 192) return body(2, first);
  if (first < 224) return body(3, ((first - 192) << 8) + second + 192);
  return first === 255 ? counted(2, 4) : undefined;
}

/** A key or signature of a known version, which ends the file or is followed by another packet. */
export function isKeyring(head: Buffer): boolean {
  const packet = packetAt(head, 0);
  if (packet?.type !== PUBLIC_KEY && packet?.type !== SIGNATURE) return false;
  const { start, end } = packet;
  const version = head[start] ?? 0;
  if (version < 2 || version > 6 || end - start < 32) return false;
  return end === head.length || packetAt(head, end) !== undefined;
}
