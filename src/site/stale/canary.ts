import { readHtml } from '../pages/html.ts';
import { CurrentNames } from './current-names.ts';
import type { History } from './history.ts';
import { mentionsIn } from './mentions.ts';
import { findStaleReferences } from './references.ts';

const LINE = 'Call <code>old_name()</code> or <code>kept_name()</code>.';
const COMMIT = { id: '1'.repeat(40), label: 'the canary', files: [] };

const history: History = {
  commits: [COMMIT],
  async *patches() {
    yield `${COMMIT.id}\ndiff --git a/a.py b/a.py\n-def old_name():\n-def kept_name():\n+def kept_name(size):\n`;
  },
  fileBefore: async () => 'def old_name():\ndef kept_name():\n',
  patchOf: async () => '',
  docLinesBefore: async () => [LINE],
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
      read: () => '',
      ownNames: new Set(),
      isGenerated: async () => false,
    },
  );
  return findings.map(({ finding }) => finding.text).join() === 'old_name';
}
