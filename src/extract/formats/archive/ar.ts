// Debian packages and static libraries, with GNU's and BSD's long names.

import { ByteReader } from '../../bytes/byte-reader.ts';
import { readTrailing } from '../../bytes/compression/streams.ts';
import { hasSignature } from '../../bytes/signature.ts';
import { readUndeclared } from '../../charsets.ts';
import { pathOfBytes } from '../../file-names.ts';
import { byteRange } from '../../input-account.ts';
import { MEGABYTE } from '../../limits.ts';
import type { ExtractContext, InputFile, Piece } from '../../types.ts';

const SIGNATURE_BYTES = 8;
const LARGEST_NAME_TABLE = 16 * MEGABYTE;
const HEADER = /^(?<field>.{16})[\d -]{32}(?<size>\d[\d ]{9})`\n$/s;
const SYMBOL_TABLE = /^(\/|\/SYM64\/|__\.SYMDEF.*)$/;

export async function* extract(source: InputFile, { scripts }: ExtractContext): AsyncIterable<Piece> {
  const reader = new ByteReader(source.chunks());
  await reader.take(SIGNATURE_BYTES);
  yield { kind: 'account', covers: byteRange(0, SIGNATURE_BYTES) };
  let longNames = '';
  for (;;) {
    const start = reader.position;
    const { field, size } = HEADER.exec((await reader.peek(60)).toString('latin1'))?.groups ?? {};
    if (!field) break;
    await reader.take(60);
    const end = reader.position + Number(size);
    const covers = byteRange(start, end);
    // As Latin-1, until the whole name is known.
    let raw = field.replace(/ +$/, '');
    if (/^#1\/\d{1,4}$/.test(raw))
      raw = (await reader.take(Number(raw.slice(3)))).toString('latin1').replaceAll('\0', '');
    else if (/^\/\d+$/.test(raw)) raw = /^[^\n\0]*/.exec(longNames.slice(Number(raw.slice(1))))?.[0] ?? '';
    const name = pathOfBytes(Buffer.from(raw, 'latin1'));

    if (name === '//' && Number(size) <= LARGEST_NAME_TABLE) {
      const table = await reader.take(end - reader.position);
      longNames = table.toString('latin1');
      const text = readUndeclared(table, scripts);
      yield { kind: 'text', text, place: 'table of long names', secondaryReading: true, covers };
    } else if (SYMBOL_TABLE.test(name))
      yield { kind: 'child', name, place: 'symbol table', content: reader.until(end), fallback: 'strings', covers };
    else yield { kind: 'child', name: name.replace(/\/$/, ''), content: reader.until(end), covers };
    for await (const _unread of reader.until(end));
    if (end % 2 === 1 && hasSignature(await reader.peek(1), '\n')) {
      await reader.take(1);
      yield { kind: 'account', covers: byteRange(end, end + 1) };
    }
  }
  yield* readTrailing(reader, 'bytes after the last member');
}
