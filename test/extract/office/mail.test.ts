import { expect, test } from 'vitest';
import { bytes, docx, read, run, u16, u32, wide } from './build.ts';

const HEADERS = 'From: desk@example.org\nDate: Tue, 14 Nov 2023 22:13:20 +0000\n';
const multipart = (...parts) =>
  `${HEADERS}Content-Type: multipart/mixed; boundary=b\n\nPreamble\n${parts.map((part) => `--b\n${part}\n`).join('')}--b--\n`;
const attachment = (type, content) =>
  `Content-Type: ${type}\nContent-Transfer-Encoding: base64\n\n${content.toString('base64').replace(/.{76}/g, '$&\n')}`;
const OFFER = attachment(
  "application/zip; name*=utf-8''%C3%98.docx",
  docx(`<w:p>${run('Quill')}${run('finch')}</w:p>`),
);

test('decodes headers and bodies by their own character sets', async () => {
  const body =
    'Content-Type: text/plain; charset=koi8-r\nContent-Transfer-Encoding: quoted-printable\n\n=F4=C9=\n=C8=CF';
  const { where } = await read(bytes(`${HEADERS}Subject: =?iso-8859-1?Q?=D8st?=\n =?utf-8?B?csO4bQ==?=\n${body}`));
  expect(where('Østrøm')).toContain('subject header');
  expect(where('Тихо')).toContain('body');
});

test('reads an attachment once, also in a forwarded message with CRLF', async () => {
  const forwarded = multipart(`Content-Type: message/rfc822\n\n${multipart(OFFER).replace(/(--|=)b\b/g, '$1c')}`);
  const direct = await read(bytes(multipart(OFFER)));
  expect(direct.where('Quillfinch')).toEqual(['attachment Ø.docx > paragraph 1']);
  const { where, gaps } = await read(bytes(forwarded.replaceAll('\n', '\r\n')));
  expect(where('Quillfinch')).toContain('attachment 1 > attachment Ø.docx > paragraph 1');
  expect(gaps).toEqual([]);
});

test('reads what a mail program does not show', async () => {
  const { text } = await read(bytes(multipart('X-Client: =?koi8-r?B?9MnIzw==?=\n\nHello')));
  expect(text).toContain('Preamble');
  expect(text).toContain('Тихо');
});

test('reads the letters that Windows-1252 has and Latin-1 lacks', async () => {
  const { where } = await read(bytes(`${HEADERS}Subject: =?windows-1252?Q?=8Akoda?=\n\nHello`));
  expect(where('Škoda')).toContain('subject header');
});

test('opens a uuencoded attachment', async () => {
  const { where } = await read(bytes(`${HEADERS}\nbegin 644 a.txt\n*475I;&QF:6YC:\`\`\`\n\`\nend\n`));
  expect(where('Quillfinch')).toContainEqual(expect.stringMatching(/^body > uuencoded file/));
});

test('a character set that is not decoded is a gap', async () => {
  const { gaps } = await read(bytes(`${HEADERS}Content-Type: text/plain; charset=iso-2022-kr\n\nHello`));
  expect(gaps).toMatchObject([{ reason: 'unsupported' }]);
});

test('numbers the messages of a mailbox', async () => {
  const separator = 'From desk@example.org Tue Nov 14 22:13:20 2023\n';
  const { where } = await read(bytes(`${separator}${HEADERS}\nHello\n\n${separator}${multipart(OFFER)}`));
  expect(where('Quillfinch')).toEqual(['message 2, attachment Ø.docx > paragraph 1']);
});

test.each([
  ['PGP', `${HEADERS}\n-----BEGIN PGP MESSAGE-----\n\nhQEMA\n`],
  ['S/MIME', HEADERS + attachment('application/pkcs7-mime', Buffer.from('308006092a864886f70d010703a080', 'hex'))],
])('a message encrypted with %s is a gap', async (_, message) => {
  expect((await read(bytes(message))).gaps).toContainEqual(expect.objectContaining({ reason: 'encrypted' }));
});

const attribute = (id, data) =>
  bytes('\x01', u16(id, 6), u32(data.length), data, u16(data.reduce((sum, byte) => sum + byte, 0) & 0xffff));
const WINMAIL = bytes(
  '\x78\x9f\x3e\x22\0\0',
  attribute(0x9003, bytes(u32(2), u16(3, 0x17), u32(1), u16(0x1f, 0x37), u32(1, 8), wide('Тихо'))),
  attribute(0x9002, Buffer.alloc(14)),
  attribute(0x800f, docx(`<w:p>${run('Quill')}${run('finch')}</w:p>`)),
);

test('opens winmail.dat', async () => {
  const { where, gaps } = await read(WINMAIL);
  expect([where('Тихо'), where('Quillfinch'), gaps]).toEqual([
    ['subject'],
    ['attachment 1, contents > paragraph 1'],
    [],
  ]);
  expect((await read(WINMAIL.subarray(0, -9))).gaps).toContainEqual(expect.objectContaining({ reason: 'malformed' }));
});

test('a file of keys and values is not a message', async () => {
  expect((await read(bytes('name: site\ndate: 2024-01-01\nlayout: page\n'))).used).not.toContain('mail');
});

test.each([
  ['a blank line', '\n'],
  ["Apple Mail's length", '142       \n'],
  ['a header that breaks the rules', 'Return-Path : <a>\n'],
])('a message that follows %s is decoded', async (_, preface) => {
  const message = 'From: a@example.org\nSubject: =?utf-8?q?Quill?=\n =?utf-8?b?ZmluY2g=?=\n\nHello\n';
  const { where, gaps } = await read(Buffer.from(preface + message));
  expect(where('Quillfinch')).toContain('subject header');
  expect(gaps).toEqual([]);
});
