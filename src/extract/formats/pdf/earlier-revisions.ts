import { BARRIER } from '../../text-builder.ts';
import type { ExtractContext, Piece } from '../../types.ts';
import { type Edges, pairLines } from './blocks.ts';
import { offsetOf } from './core.ts';
import type { Dict } from './core-types.ts';
import { withDamageAsGap } from './damage.ts';
import { edgesOfPage, type PageContent, PageReader } from './page.ts';
import { redactedByIncrementalSave } from './redaction.ts';
import type { Viewer } from './render.ts';
import { contentsOf, openRevision, type Revision, resourcesOf, visitReachable } from './revision.ts';

const placeKind = 'earlier-revision';

/** The lines of an earlier page that the current one lacks. */
function linesSinceRemoved(earlier: PageContent, now: PageContent | undefined): string {
  const kept = new Set(now?.placed.map(({ text }) => text));
  const lines = earlier.blocks.flat().map(({ text }) => (kept.has(text) ? '' : text));
  return lines
    .join('\n')
    .trim()
    .replace(/\n{2,}/g, BARRIER);
}

/** Reads the pages that an incremental save has since changed or removed. */
export async function* readEarlierRevisions(
  file: Uint8Array,
  start: number,
  current: Revision,
  ends: readonly number[],
  currentReader: PageReader,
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
    const reader = new PageReader(xref, done, context);
    const laterXref = later.xref;
    const hasChanged = (num: number): boolean =>
      JSON.stringify(xref.getEntry(num)) !== JSON.stringify(laterXref.getEntry(num));
    let seen = new Set<unknown>();
    let previous: { page: Dict; changedEdges?: Edges } | undefined;
    for (const [at, page] of pages.entries()) {
      const place = `revision ${count}, page ${at + 1}`;
      yield* withDamageAsGap(place, async function* () {
        let changed = contentsOf(page, xref).some((stream) => !done.has(offsetOf(stream)));
        visitReachable([page.getRaw('Contents'), ...resourcesOf(page)], xref, seen, (_, num) => {
          changed ||= num !== undefined && hasChanged(num);
        });
        const before = previous;
        previous = { page };
        if (!changed && !before?.changedEdges) return;
        const laidOut = await reader.page(page);
        const edges = edgesOfPage(laidOut);
        // A name may run over the break between a page that has changed and one that has not.
        const { tails = [] } = before ? (before.changedEdges ?? edgesOfPage(await reader.page(before.page))) : {};
        if (tails.length)
          yield { kind: 'text', text: pairLines(tails, edges.heads), place, placeKind, secondaryReading: true };
        if (!changed) return;
        previous.changedEdges = edges;
        // What has changed may be shared with the next page.
        seen = new Set();
        const number = numbers.get(page.objId);
        const pageNow = current.pages[number ? number - 1 : at];
        const now = pageNow && (await currentReader.page(pageNow));
        yield { kind: 'text', text: linesSinceRemoved(laidOut, now), place, placeKind };
        for await (const piece of reader.pieces(laidOut, { label: place, kind: placeKind }))
          yield piece.kind === 'text' && piece.place === place ? { ...piece, secondaryReading: true } : piece;
        if (now && number) yield* redactedByIncrementalSave(laidOut.marks, now.marks, place, viewer.page(number));
      });
    }
    later = revision;
  }
}
