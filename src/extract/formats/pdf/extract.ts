import type { Piece } from '../../types.ts';

export async function* extract(): AsyncIterable<Piece> {
  yield { kind: 'gap', reason: 'unsupported', detail: 'a PDF is not read' };
}
