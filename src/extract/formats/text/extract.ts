import { isUtf8 } from 'node:buffer';
import type { Covers } from '../../input-account.ts';
import type { ExtractContext, InputFile, Piece } from '../../types.ts';
import { wideEncodingOf } from './sniff.ts';
import { lineCounter, type Window, windowsOf } from './windows.ts';

/** The start of "GIT binary patch". Node seeks fewer than eight bytes several times as fast. */
const BINARY_PATCH = Buffer.from('GIT bin');

/** Reads a text one window at a time. Threads that share the file take the windows in turn. */
export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  const { share } = context;
  const encoding = wideEncodingOf(source.head);
  const wide = encoding ? new (await import('./wide.ts')).WideText(source.chunks(), encoding) : undefined;
  const inFile = (offset: number): number => wide?.offsetInFile(offset) ?? offset;
  let count = 0;
  for await (const window of windowsOf(wide?.asUtf8() ?? source.chunks(), context.pool)) {
    const wideChunks = wide?.takeChunks() ?? [];
    if (count++ % share.count !== share.index) continue;
    const { start, from, to } = window;
    const covers: Covers = { bytes: [[count === 1 ? 0 : inFile(start + from), inFile(start + to)]] };
    yield* readWindow(window, covers, source.head, context);
    for (const chunk of wideChunks) yield* wide?.otherReadings(chunk) ?? [];
  }
}

async function* readWindow(
  window: Window,
  covers: Covers,
  head: Buffer,
  context: ExtractContext,
): AsyncIterable<Piece> {
  const { bytes, from, to, line } = window;
  const isValid = isUtf8(bytes);
  if (isValid) yield { kind: 'text', text: bytes, own: { from, to }, lineAt: lineCounter(bytes, line), covers };
  if (bytes.includes(BINARY_PATCH)) yield* (await import('./git-patch.ts')).binaryHunks(window);
  // Zeros may be UTF-16 appended to other text, and ESC $ opens ISO-2022-JP. Both pass for UTF-8.
  if (!isValid || bytes.includes(0) || (bytes.includes(0x1b) && bytes.includes('\x1b$'))) {
    // A picture among these bytes may wait for OCR until after the window's memory is used again.
    const copy = { ...window, bytes: Buffer.from(bytes) };
    yield* (await import('./legacy.ts')).otherReadings(copy, covers, head, context);
  }
}
