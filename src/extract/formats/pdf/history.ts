import type { ExtractContext, Piece } from '../../types.ts';
import { type Edges, seam } from './blocks.ts';
import { offsetOf } from './core.ts';
import { guarded } from './leftovers.ts';
import { redactedTooLate } from './redaction.ts';
import type { Viewer } from './render.ts';
import { contentsOf, openRevision, type Revision, reach } from './revision.ts';
import { edgesOfSurface, SurfaceReader } from './surface.ts';

/** Reads the pages that an incremental save has since changed or removed. */
export async function* readEarlierRevisions(
  file: Uint8Array,
  start: number,
  current: Revision,
  ends: readonly number[],
  currentReader: SurfaceReader,
  viewer: Viewer,
  context: ExtractContext,
): AsyncIterable<Piece> {
  const { done } = currentReader.scope;
  const numbers = new Map(current.pages.map(({ objId }, index) => [objId, index + 1]));
  let later = current;
  for (let count = ends.length - 1; count > 0; count--) {
    // A marker may end no revision, as in a linearized file. Streams that no revision shows are read as leftovers.
    const revision = openRevision(file, start, ends[count - 1] ?? 0, false);
    if (!revision) continue;
    const { xref, pages } = revision;
    const reader = new SurfaceReader(xref, done, context);
    const laterXref = later.xref;
    const hasChanged = (num: number): boolean =>
      JSON.stringify(xref.getEntry(num)) !== JSON.stringify(laterXref.getEntry(num));
    let seen = new Set<unknown>();
    let edges: Edges | undefined;
    for (const [at, page] of pages.entries()) {
      const place = `revision ${count}, page ${at + 1}`;
      yield* guarded(place, async function* () {
        let changed = contentsOf(page, xref).some((stream) => !done.has(offsetOf(stream)));
        reach(page, xref, seen, (_, num) => {
          changed ||= num !== undefined && hasChanged(num);
        });
        const { tails = [] } = edges ?? {};
        edges = undefined;
        if (!changed) return;
        // What has changed may be shared with the next page.
        seen = new Set();
        const surface = await reader.page(page);
        edges = edgesOfSurface(surface);
        yield* reader.pieces(surface, place);
        if (tails.length) yield { kind: 'text', text: seam(tails, edges.heads), place, secondaryReading: true };
        const number = numbers.get(page.objId) ?? 0;
        const now = current.pages[number - 1];
        if (!now) return;
        const { marks } = await currentReader.page(now);
        yield* redactedTooLate(surface.marks, marks, place, viewer.page(number));
      });
    }
    later = revision;
  }
}
