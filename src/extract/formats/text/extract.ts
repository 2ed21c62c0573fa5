import { isUtf8 } from 'node:buffer';
import type { ExtractContext, InputFile, Piece } from '../../types.ts';
import { wideEncodingOf } from './sniff.ts';
import { lineCounter, windowsOf } from './windows.ts';

/** The start of "GIT binary patch". Node seeks fewer than eight bytes several times as fast. */
const BINARY_PATCH = Buffer.from('GIT bin');

export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  const { share } = context;
  const wide = wideEncodingOf(source.head);
  const chunks = wide ? (await import('./legacy.ts')).narrowed(source.chunks(), wide) : source.chunks();
  let count = 0;
  for await (const window of windowsOf(chunks)) {
    if (count++ % share.count !== share.index) continue;
    const { bytes, from, to, line } = window;
    const isValid = isUtf8(bytes);
    if (isValid) yield { kind: 'text', text: bytes, own: { from, to }, lineAt: lineCounter(bytes, line) };
    if (bytes.includes(BINARY_PATCH)) yield* (await import('./git-patch.ts')).binaryHunks(window);
    // Zeros may be UTF-16 appended to other text, and ESC $ opens ISO-2022-JP. Both pass for UTF-8.
    if (!isValid || bytes.includes(0) || (bytes.includes(0x1b) && bytes.includes('\x1b$'))) {
      yield* (await import('./legacy.ts')).otherReadings(window, source.head, context);
    }
  }
}
