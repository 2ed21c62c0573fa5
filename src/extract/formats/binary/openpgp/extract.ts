import { CUT_OFF } from '../../../bytes/byte-reader.ts';
import { readOpaque } from '../../../bytes/opaque.ts';
import { piecesOf } from '../../../bytes/strings.ts';
import type { TextRun } from '../../../bytes/text-runs.ts';
import { piecesOfUndeclared } from '../../../charsets.ts';
import { byteRange } from '../../../input-account.ts';
import type { ExtractContext, InputFile, Piece } from '../../../types.ts';
import { packetAt, SIGNATURE, USER_ATTRIBUTE, USER_ID } from './packets.ts';

/** Public keys and signatures: user IDs, photos, and the notes, addresses and signers' IDs in signatures. */
export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  const bytes = await source.bytes();
  let at = 0;
  for (let packet = packetAt(bytes, at); packet; packet = packetAt(bytes, at)) {
    const { type, start, end } = packet;
    const body = bytes.subarray(start, end);
    const among = type === SIGNATURE || type === USER_ATTRIBUTE ? undefined : 'numbers';
    if (type === SIGNATURE) yield* piecesOf(notationValues(body), { base: start });
    if (type === USER_ID) yield* piecesOfUndeclared(body, context.scripts, { place: `user ID at byte ${start}` });
    else yield* readOpaque(body, context, { base: start, among });
    yield { ...(end > bytes.length ? CUT_OFF.gap : { kind: 'account' }), covers: byteRange(at, end) };
    at = end;
  }
  if (at < bytes.length)
    yield { kind: 'child', place: `from byte ${at}`, content: bytes.subarray(at), covers: byteRange(at) };
}

/** The subpacket of a notation that is text: its type and flags. The lengths of its name and value follow. */
const NOTATION = Buffer.from([20, 0x80, 0, 0, 0]);

/** A notation's value stands flush against its name. */
function* notationValues(signature: Buffer): Iterable<TextRun> {
  for (let at = signature.indexOf(NOTATION); at >= 0; at = signature.indexOf(NOTATION, at + 1)) {
    const lengths = at + NOTATION.length;
    const start = lengths + 4 + signature.readUInt16BE(lengths);
    const end = start + signature.readUInt16BE(lengths + 2);
    yield { text: signature.toString('utf8', start, end), start, end };
  }
}
