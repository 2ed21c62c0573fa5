import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect } from 'vitest';
import { extractFile, placeIn } from '../../src/extract/driver.ts';
import { shortfallOf } from '../../src/extract/input-account.ts';
import { DEFAULT_LIMITS } from '../../src/extract/limits.ts';

/** Runs the driver in this thread over a path or some bytes, and returns all that it delivered. Every account must add up. */
export async function extracted(input, { name = '', ocr = true, limits = {}, scripts = [] } = {}) {
  const isPath = typeof input === 'string';
  const file = { name: isPath ? basename(input) : name, content: isPath ? readFileSync(input) : input };
  const context = {
    limits: { ...DEFAULT_LIMITS, ...limits },
    ocr: ocr ? { languages: ['eng'] } : undefined,
    scripts,
    share: { index: 0, count: 1 },
  };
  const join = (trail, place) => [...trail.map(({ label }) => label), place].filter(Boolean).join(' > ');
  const views = [];
  const gaps = [];
  const findings = [];
  const used = new Set();
  await extractFile(file, context, {
    // What raw bytes show proves nothing of an extractor.
    text: (view, piece, trail) =>
      void (piece.isRawBytes || views.push({ view: { ...view, text: Buffer.from(view.text) }, piece, trail })),
    finding: ({ rule, place, text }, trail) => void findings.push({ rule, text, location: join(trail, place) }),
    gap: ({ reason, detail, place }, trail) => void gaps.push({ reason, detail, location: join(trail, place) }),
    accounted(account, reader) {
      expect(shortfallOf(account), `${account.unit} that ${reader} left unaccounted for`).toBe(0);
    },
    used: (id) => void used.add(id),
  });
  /** The locations at which these exact words were extracted. */
  const where = (words) =>
    views.flatMap(({ view, piece, trail }) => {
      const offset = view.text.indexOf(words);
      return offset < 0 ? [] : [join(trail, placeIn(piece, view.origin(offset)).label)];
    });
  return { text: views.map(({ view }) => view.text.toString()).join('\n'), where, gaps, findings, used: [...used] };
}
