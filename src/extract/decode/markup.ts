import { decodeHTML } from 'entities/decode';
import { byteTable, digitsAt, type Layer, type Pass, utf8Of } from './layer.ts';

const PERCENT = 0x25;
const SEMICOLON = 0x3b;
const IN_ENTITY = byteTable(/[A-Za-z\d#]/);

/** Text as it is rendered. kernel/decode/markup.ts finds and reads the markup, and asks here for entities and percent escapes. */
export const MARKUP: Layer = {
  name: 'markup',
  triggers: '<&%\x1b',
  find: (_, from) => from,
  read: (text, at, pass) => (text[at] === PERCENT ? percent(text, at, pass) : entity(text, at, pass)),
};

function entity(text: Buffer, at: number, pass: Pass): number {
  let end = at + 1;
  while (end < at + 40 && IN_ENTITY[text[end] ?? 0] === 1) end++;
  if (text[end] === SEMICOLON) end++;
  const written = text.toString('latin1', at, end);
  const meant = decodeHTML(written);
  if (meant === written) return 0;
  pass.replacement = Buffer.from(meant);
  return end;
}

function percent(text: Buffer, at: number, pass: Pass): number {
  const unit = text[at + 1] === 0x75 ? digitsAt(text, at + 2, 4) : -1;
  if (unit >= 0) {
    pass.replacement = utf8Of(unit);
    return at + 6;
  }
  const bytes: number[] = [];
  let end = at;
  for (; text[end] === PERCENT && digitsAt(text, end + 1, 2) >= 0; end += 3) bytes.push(digitsAt(text, end + 1, 2));
  if (end === at) return 0;
  pass.replaceWithBytes(bytes);
  return end;
}
