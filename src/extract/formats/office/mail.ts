import { createHash } from 'node:crypto';
import PostalMime, { decodeWords } from 'postal-mime';
import { asBuffer, openSource } from '../../source.ts';
import type { ExtractContext, Piece, Source } from '../../types.ts';
import { TEXT_FORMAT } from '../text/index.ts';
import { APART, Flow, within } from './readings.ts';

const MAILBOX_SEPARATOR = /^From \S+ .*\d\r?\n(?=[\w-]+:)/gm;
const ENCODED_WORDS = /^[^\n]*?=\?[\w*-]+\?[BQ]\?.*(?:\r?\n[ \t].*)*/gim;
const BASE64_BODY = /(?<=\n\r?\n)[A-Za-z\d+/][A-Za-z\d+/=\r\n]{63,}(?<=\n)/g;

const digestOf = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex');

/** A message, a saved web page or a mailbox: each message decoded, and then the file as the text that it is. */
export async function* extract(source: Source, context: ExtractContext): AsyncIterable<Piece> {
  const raw = (await source.bytes()).toString('latin1');
  const isMailbox = raw.startsWith('From ');
  const messages = isMailbox ? raw.split(MAILBOX_SEPARATOR).filter(Boolean) : [raw];
  const attached = new Set<string>();
  try {
    for (const [index, message] of messages.entries()) {
      yield* readMessage(Buffer.from(message, 'latin1'), messages.length > 1 ? `message ${index + 1}` : '', attached);
    }
  } catch {
    yield { kind: 'gap', reason: 'malformed', detail: 'a message has too many parts or headers to be decoded' };
  }

  // The parser drops preambles and the headers of parts. Only what it gave as an attachment is left out here.
  const rest = raw.replace(BASE64_BODY, (body) =>
    attached.has(digestOf(Buffer.from(body, 'base64'))) ? body.replace(/[^\n]+/g, '') : body,
  );
  const encoded = rest.match(ENCODED_WORDS)?.map((header) => decodeWords(header.replace(/\r?\n/g, '')));
  if (encoded) yield { kind: 'text', text: encoded.join(APART), place: 'encoded header', echo: true };
  const { extract: readText } = await TEXT_FORMAT.load();
  for await (const piece of readText(await openSource('', Buffer.from(rest, 'latin1'), context.limits), context)) {
    yield { ...piece, echo: true };
  }
}

async function* readMessage(bytes: Buffer, place: string, attached: Set<string>): AsyncIterable<Piece> {
  const { headers, text, html, attachments } = await PostalMime.parse(bytes, { forceRfc822Attachments: true });
  const flow = new Flow();
  for (const { key, value } of headers) flow.addLine(`${key}: ${decodeWords(value)}`, within(place, `${key} header`));
  yield* flow.pieces();
  if (text) yield { kind: 'text', text, place: within(place, 'body') };
  if (html) yield { kind: 'text', text: html, place: within(place, 'HTML body') };
  if (/^-----BEGIN PGP MESSAGE-----/m.test(text ?? '')) yield encrypted(within(place, 'body'));

  for (const [index, { filename, mimeType, content }] of attachments.entries()) {
    const data = typeof content === 'string' ? Buffer.from(content) : asBuffer(new Uint8Array(content));
    const inner = within(place, `attachment ${filename ?? index + 1}`);
    attached.add(digestOf(data));
    if (mimeType === 'application/pgp-encrypted' || data.subarray(0, 32).includes(ENVELOPED_DATA))
      yield encrypted(inner);
    const fallback = mimeType.endsWith('-signature') ? 'strings' : undefined;
    yield { kind: 'child', name: filename ?? undefined, place: inner, content: data, fallback };
  }
}

/** The object identifier with which S/MIME opens what it has encrypted (RFC 5652, 6.1). */
const ENVELOPED_DATA = Buffer.from('06092a864886f70d010703', 'hex');

function encrypted(place: string): Piece {
  return { kind: 'gap', reason: 'encrypted', detail: 'the message is encrypted', place };
}
