import type { Rule } from '../registry/rule.ts';
import type { Lead } from '../workers/tasks.ts';
import type { Mask } from './mask.ts';
import type { Finding } from './report.ts';
import type { Waivable } from './waivers.ts';

export interface Traced extends Waivable {
  lead: Lead;
}

const REDACTION = {
  message: 'text is blacked out but still there',
  remedy: 'Remove the text with a redaction tool and apply the redaction, or delete it in the source and export again.',
};

const REWRITE =
  'Take it out of history before you push: reword the message, amend or rebase the commit, or rename the ref. A later commit does not remove it.';

function wordingOf(
  { rule, part, isPast, detectors = [] }: Lead,
  rules: readonly Rule[],
  mask: Mask,
): Pick<Finding, 'message' | 'remedy'> {
  if (rule === 'failed-redaction') return REDACTION;
  if (rule === 'secret') {
    const remedy = `Revoke it. ${isPast ? REWRITE : 'Remove it at the source and build again; if it is no secret, waive it (--suggest-waivers).'}`;
    return { message: `a credential (${mask(detectors.join(', '))})`, remedy };
  }
  const message = rules[rule]?.pattern === undefined ? 'a withheld name' : 'text that matches a withheld pattern';
  const remedy =
    part === 'its path'
      ? 'Rename the file or folder; for a link, also what it leads to.'
      : 'Remove it at the source and build again; if it may be published, waive it (--suggest-waivers).';
  return { message, remedy: isPast ? REWRITE : remedy };
}

/** Raw bytes mostly repeat what their format's reader has given with a better place. */
function withoutRepeats(leads: readonly Lead[]): readonly Lead[] {
  if (!leads.some(({ isRawBytes }) => isRawBytes)) return leads;
  const keyOf = ({ rule, path }: Lead): string => `${rule}\0${path}`;
  const placed = new Set(leads.filter(({ isRawBytes }) => !isRawBytes).map(keyOf));
  return leads.filter((lead) => !lead.isRawBytes || !placed.has(keyOf(lead)));
}

/** Findings as a public log may show them, which is also how waivers know them. */
export function findingsOf(leads: readonly Lead[], rules: readonly Rule[], mask: Mask): Traced[] {
  return withoutRepeats(leads).map((lead) => {
    const rule = typeof lead.rule === 'number' ? mask(rules[lead.rule]?.id ?? '') : lead.rule;
    const finding = {
      rule,
      path: mask(lead.path),
      location: mask(lead.location),
      line: lead.line,
      ...wordingOf(lead, rules, mask),
      engines: lead.engines,
    };
    return { finding, context: lead.context, lead };
  });
}

/**
 * What is left to show, in the order of each file. This runs after the waivers, so that waiving a finding brings up
 * any other that only a second reading of the file saw.
 */
export function shownFindings(traced: readonly Traced[], reveal: boolean): Finding[] {
  const partOf = ({ path, part, rule }: Lead): string => `${rule}\0${path}\0${part}`;
  const placed = new Set(traced.filter(({ lead }) => !lead.secondaryReading).map(({ lead }) => partOf(lead)));
  const shownSecondary = new Set<string>();
  return traced
    .filter(({ lead }) => {
      if (!lead.secondaryReading) return true;
      const key = `${partOf(lead)}\0${lead.location}`;
      return !placed.has(partOf(lead)) && !shownSecondary.has(key) && shownSecondary.add(key);
    })
    .toSorted((a, b) => (a.lead.line ?? 0) - (b.lead.line ?? 0))
    .map(({ finding, lead: { path, location, excerpt, picture } }) =>
      reveal ? { ...finding, path, location, excerpt, picture } : finding,
    );
}
