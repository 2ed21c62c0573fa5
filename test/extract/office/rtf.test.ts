import { expect, test } from 'vitest';
import { bytes, docx, hasWord, packaged, read, run, u32 } from './build.ts';

const rtf = (body) => bytes(`{\\rtf1\\ansi${body}}`);

test.each([
  ["the document's code page", "\\ansicpg1251 \\'d2\\'e8\\'f5\\'ee", 'Тихо'],
  ["a font's character set", "{\\fonttbl{\\f0 A;}{\\f1\\fcharset204 B;}}{\\f1 \\'d2\\'e8\\'f5\\'ee}", 'Тихо'],
  ['a Western font in a Cyrillic document', "\\ansicpg1251{\\fonttbl{\\f0\\fcharset0 A;}}\\f0 Fj\\'e4ll", 'Fjäll'],
  ['two bytes, of which the second is a backslash', "\\ansicpg932 \\'95\\\\\\'8e\\'a6", '表示'],
  ['negative escapes with two stand-ins', "\\uc2\\u-31556\\'3f\\'3f\\u23994??", '蒼嶺'],
  ['a surrogate pair', '\\u-10174?\\u-8265?', '𠮷'],
  ['an optional hyphen and a wrapped line', ' Qu\\-ill\r\nfinch', 'Quillfinch'],
  ['a bookmark inside a word', ' Quill{\\*\\bkmkstart a}finch', 'Quillfinch'],
  ['a deletion against its replacement', ' {\\deleted Orvo}{\\revised them}', 'Orvo'],
  ['a group that readers skip', '{\\*\\unheardof Orvo}', 'Orvo'],
  ['a long stand-in', '\\uc4\\u65 Orvo', 'Orvo'],
  ['text after the last brace', ' a} {Orvo', 'Orvo'],
])('reads %s', async (_, body, word) => {
  const result = await read(rtf(body));
  expect(hasWord(result, word)).toBe(true);
  expect(result.gaps).toEqual([]);
});

test('opens an embedded object, in hexadecimal or in binary', async () => {
  const native = packaged('offer.docx', docx(`<w:p>${run('Quillfinch')}</w:p>`));
  const object = bytes(u32(0x501, 2, 8), 'Package\0', u32(0, 0, native.length), native);
  for (const data of [object.toString('hex'), `\\bin${object.length} ${object.toString('latin1')}`]) {
    const { where, gaps } = await read(rtf(`{\\object{\\*\\objdata ${data}}}`));
    expect(where('Quillfinch')).toContain('paragraph 1, embedded object 1, offer.docx > paragraph 1');
    expect(gaps).toEqual([]);
  }
});

test('a picture of no known format is a gap', async () => {
  const { gaps } = await read(rtf('{\\pict\\macpict 000102fe0007}'));
  expect(gaps).toMatchObject([{ reason: 'unsupported', location: 'paragraph 1, picture 1' }]);
});

const SPLIT = "{\\rtf1\\ansi Quill{\\b fin}\\'63h\\par}";
test.each([
  ['after a blank line', `\r\n${SPLIT}`],
  ['in a cell of an export', `id,note\n7,"${SPLIT}"\n`],
  ['in a JSON string', JSON.stringify({ note: `\r\n${SPLIT}` })],
])('RTF %s is read', async (_, file) => {
  const { where, gaps } = await read(Buffer.from(file));
  expect([where('Quillfinch').length > 0, gaps]).toEqual([true, []]);
});

test('code that only mentions RTF is no gap', async () => {
  expect((await read(Buffer.from('if (text.startsWith("{\\\\rtf1")) {\n'))).gaps).toEqual([]);
});
