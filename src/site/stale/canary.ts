import { readHtml } from '../pages/html.ts';
import { CurrentNames } from './current-names.ts';
import type { History } from './history.ts';
import { mentionsIn } from './mentions.ts';
import { findStaleReferences } from './references.ts';

const LINE = 'Call <code>old_name()</code> or <code>kept_name()</code>.';
const PATCH = `${'1'.repeat(40)}\ndiff --git a/a.py b/a.py\n-def old_name():\n-def kept_name():\n+def kept_name(size):\n`;

async function* only(text: string): AsyncGenerator<string> {
  yield text;
}

const history: History = {
  patches: () => only(PATCH),
  deletions: () => only(''),
  docLinesBefore: async () => [LINE],
  describe: async () => 'the canary',
  movedTo: async () => undefined,
};

/** The control for `reference-stale`: in a made-up history, the removed name is found and the kept one is not. */
export async function findsStaleReference(): Promise<boolean> {
  const findings = await findStaleReferences(
    [{ path: 'a.html', source: 'a.html', mentions: mentionsIn(readHtml(LINE)) }],
    {
      history,
      current: new CurrentNames([{ path: 'a.py', text: 'def kept_name(size):' }]),
      files: [],
      ownNames: new Set(),
      isGenerated: async () => false,
    },
  );
  return findings.map(({ finding }) => finding.text).join() === 'old_name';
}
