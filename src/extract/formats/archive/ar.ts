// Debian packages and static libraries, with GNU's and BSD's long names.

import { ByteReader } from '../../bytes/byte-reader.ts';
import { readTrailing } from '../../bytes/compression/streams.ts';
import { hasSignature } from '../../bytes/signature.ts';
import type { InputFile, Piece } from '../../types.ts';

const HEADER = /^(?<field>.{16})[\d -]{32}(?<size>\d[\d ]{9})`\n$/s;
const SYMBOL_TABLE = /^(\/|\/SYM64\/|__\.SYMDEF.*)$/;

export async function* extract(source: InputFile): AsyncIterable<Piece> {
  const reader = new ByteReader(source.chunks());
  await reader.take(8);
  let longNames = '';
  for (;;) {
    const { field, size } = HEADER.exec((await reader.peek(60)).toString('latin1'))?.groups ?? {};
    if (!field) break;
    let name = (await reader.take(60)).toString('utf8', 0, 16).trimEnd();
    const end = reader.position + Number(size);
    if (/^#1\/\d{1,4}$/.test(name)) name = (await reader.take(Number(name.slice(3)))).toString().replaceAll('\0', '');
    else if (/^\/\d+$/.test(name)) name = /^[^\n\0]*/.exec(longNames.slice(Number(name.slice(1))))?.[0] ?? '';

    if (name === '//') {
      const names = await reader.take(Math.min(Number(size), 1 << 24));
      longNames = names.toString();
      yield { kind: 'text', text: longNames, place: 'table of long names', secondaryReading: true };
    }
    if (SYMBOL_TABLE.test(name))
      yield { kind: 'child', name, place: 'symbol table', content: reader.until(end), fallback: 'strings' };
    else if (reader.position < end || name !== '//')
      yield { kind: 'child', name: name.replace(/\/$/, ''), content: reader.until(end) };
    for await (const _unread of reader.until(end));
    if (end % 2 === 1 && hasSignature(await reader.peek(1), '\n')) await reader.take(1);
  }
  yield* readTrailing(reader, 'bytes after the last member');
}
