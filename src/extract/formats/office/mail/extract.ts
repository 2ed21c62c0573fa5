import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import PostalMime, { decodeWords, type Email } from 'postal-mime';
import { decodePage, WESTERN } from '../../../charsets.ts';
import type { Covers } from '../../../input-account.ts';
import type { PlaceKind } from '../../../places.ts';
import { asBuffer, openSource } from '../../../source.ts';
import type { ExtractContext, InputFile, Meter, Piece } from '../../../types.ts';
import { TEXT_FORMAT } from '../../text/index.ts';
import { Flow, SEPARATOR } from '../flow.ts';
import { within } from '../place.ts';
import { mailStart } from '../signatures.ts';

const MAILBOX_SEPARATOR = /^From \S+ .*\d\r?\n(?=[\w-]+:)/gm;
const ENCODED_WORDS = /^.*?=\?[\w*-]+\?[BQ]\?.*(?:\r?\n[ \t].*)*/gim;
const BASE64_BODY = /(?<=\n\r?\n)[A-Za-z\d+/]{40}[A-Za-z\d+/=\r\n]*(?<=\n)/g;

const HAS_PARTS = /^Content-(?:Type:\s*multipart|Transfer-Encoding:\s*(?:base64|quoted-printable))/im;
const UNREAD_CHARSET = /^(?:Content-Type:|[ \t]).*?charset="?(?:iso-2022-(?:kr|cn)|hz-gb|(?:unicode-1-1-)?utf-7)/im;

const digestOf = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex');

/** A message, a saved web page or a mailbox: each message decoded, and then the file as the text that it is. */
export async function* extract(source: InputFile, context: ExtractContext, meter: Meter): AsyncIterable<Piece> {
  // After other lines, the file is read as text anyway, and this is a second reading.
  const start = Math.max(0, mailStart(source.head));
  const raw = (await source.bytes()).toString('latin1', start);
  const isMailbox = raw.startsWith('From ');
  const messages = isMailbox ? raw.split(MAILBOX_SEPARATOR).filter(Boolean) : [raw];
  const attached = new Set<string>();
  // A message without parts, such as a patch, is best placed by its lines.
  const isPlain = !HAS_PARTS.test(raw);
  let parts = 0;
  try {
    for (const [index, message] of messages.entries()) {
      const place = messages.length > 1 ? `message ${index + 1}` : '';
      const email = await PostalMime.parse(Buffer.from(message, 'latin1'), { forceRfc822Attachments: true });
      const first = parts;
      parts += 1 + email.attachments.length;
      for await (const piece of readMessage(email, place, first, attached)) {
        yield (isPlain || start > 0) && piece.kind === 'text' ? { ...piece, secondaryReading: true } : piece;
      }
    }
  } catch {
    yield { kind: 'gap', reason: 'malformed', detail: 'a message has too many parts or headers to be decoded' };
  }

  yield { kind: 'account', totals: { parts } };
  if (UNREAD_CHARSET.test(raw)) yield { kind: 'gap', reason: 'unsupported', detail: 'its character set is not read' };

  // The parser drops preambles and the headers of parts. Only what it gave as an attachment is left out here.
  const rest = raw.replace(BASE64_BODY, (body) =>
    attached.has(digestOf(Buffer.from(body, 'base64'))) ? body.replace(/[^\n]+/g, '') : body,
  );
  const encoded = rest.match(ENCODED_WORDS)?.map((header) => decodeWords(header.replace(/\r?\n/g, '')));
  if (encoded)
    yield {
      kind: 'text',
      text: encoded.join(SEPARATOR),
      place: 'encoded header',
      placeKind: 'markup',
      secondaryReading: true,
    };
  if (start > 0) return;
  const { extract: readText } = await TEXT_FORMAT.load();
  for await (const piece of readText(
    await openSource('', Buffer.from(rest, 'latin1'), context.limits),
    context,
    meter,
  )) {
    yield isPlain ? piece : { ...piece, placeKind: 'markup', secondaryReading: true };
  }
}

/** Node 20 decodes Windows-1252 as Latin-1, which leaves control characters for letters such as Š. */
function withWesternLetters(text: string): string {
  return text.replace(/[\x80-\x9f]/g, (char) => decodePage(Buffer.from(char, 'latin1'), WESTERN));
}

function kindOfHeader(key: string): PlaceKind {
  if (/^(from|to|cc|subject|reply-to)$/.test(key)) return 'body';
  if (/^(bcc|sender|return-path|delivered-to|received|organi[sz]ation|x-originating-ip)$/.test(key)) return 'property';
  return /^(date|mime-version|content-.*|arc-.*|x-mailer|user-agent|x-mimeole|x-ms-.*|x-microsoft-.*|x-g(m|oogle)-.*)$/.test(
    key,
  )
    ? 'markup'
    : 'internal-name';
}

/** The message is part number `first` of the file, and its attachments are the next. */
async function* readMessage(email: Email, place: string, first: number, attached: Set<string>): AsyncIterable<Piece> {
  const { headers, text, html, attachments } = email;
  const flow = new Flow();
  for (const { key, value } of headers) {
    const label = within(place, `${key} header`);
    flow.add(`${key}: `, { label, kind: 'markup' });
    flow.addLine(withWesternLetters(decodeWords(value)) || ' ', { label, kind: kindOfHeader(key) });
  }
  yield* flow.pieces();
  if (text) yield { kind: 'text', text: withWesternLetters(text), place: within(place, 'body') };
  if (html) yield { kind: 'text', text: withWesternLetters(html), place: within(place, 'HTML body') };
  if (/^-----BEGIN PGP MESSAGE-----/m.test(text ?? '')) yield encrypted(within(place, 'body'));
  yield { kind: 'account', covers: { parts: [[first, first + 1]] } };

  for (const [index, { filename, mimeType, content, related }] of attachments.entries()) {
    const data = typeof content === 'string' ? Buffer.from(content) : asBuffer(new Uint8Array(content));
    const inner = within(place, `attachment ${filename ?? index + 1}`);
    const covers: Covers = { parts: [[first + index + 1, first + index + 2]] };
    attached.add(digestOf(data));
    // The parser takes a body of any type but plain text and HTML, such as Markdown, for an attachment.
    if (!filename && !text && !html && mimeType.startsWith('text/') && isUtf8(data)) {
      yield { kind: 'text', text: data, place: within(place, 'body'), covers };
      continue;
    }
    if (mimeType === 'application/pgp-encrypted' || data.subarray(0, 32).includes(ENVELOPED_DATA))
      yield encrypted(inner);
    const fallback = mimeType.endsWith('-signature') ? 'strings' : undefined;
    yield {
      kind: 'child',
      name: filename ?? undefined,
      place: inner,
      placeKind: related ? undefined : 'attachment',
      content: data,
      covers,
      fallback,
    };
  }
}

/** The object identifier with which S/MIME opens what it has encrypted (RFC 5652, 6.1). */
const ENVELOPED_DATA = Buffer.from('06092a864886f70d010703', 'hex');

function encrypted(place: string): Piece {
  return { kind: 'gap', reason: 'encrypted', detail: 'the message is encrypted', place };
}
