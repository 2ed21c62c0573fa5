import type { PlaceKind } from '../extract/places.ts';
import type { Rule } from '../registry/rule.ts';

/** What a report calls each kind of hidden content. The kinds that are likeliest to do harm come first. */
export const HIDDEN_KINDS = {
  'failed-redaction': { one: 'failed redaction', many: 'failed redactions' },
  comment: { one: 'comment', many: 'comments' },
  'tracked-deletion': { one: 'tracked deletion', many: 'tracked deletions' },
  'tracked-insertion': { one: 'tracked insertion', many: 'tracked insertions' },
  'hidden-slide': { one: 'hidden slide', many: 'hidden slides' },
  'hidden-sheet': { one: 'hidden sheet', many: 'hidden sheets' },
  'hidden-row': { one: 'sheet with hidden rows or columns', many: 'sheets with hidden rows or columns' },
  'hidden-text': { one: 'hidden text', many: 'hidden texts' },
  'covered-text': { one: 'covered text', many: 'covered texts' },
  'earlier-revision': { one: 'page of an earlier revision', many: 'pages of earlier revisions' },
  'deleted-file': { one: 'file that only history has', many: 'files that only history has' },
  'speaker-notes': { one: 'speaker note', many: 'speaker notes' },
  'cropped-picture': { one: 'cropped picture', many: 'cropped pictures' },
  'chart-data': { one: 'table behind a chart', many: 'tables behind charts' },
  attachment: { one: 'attachment', many: 'attachments' },
  leftover: { one: 'remnant of deleted content', many: 'remnants of deleted content' },
  'gps-position': { one: 'GPS position', many: 'GPS positions' },
  reviewer: { one: 'reviewer', many: 'reviewers' },
  property: { one: 'property', many: 'properties' },
} as const satisfies Partial<Record<PlaceKind | 'failed-redaction' | 'deleted-file', { one: string; many: string }>>;

export type HiddenKind = keyof typeof HIDDEN_KINDS;

export const KIND_ORDER = Object.keys(HIDDEN_KINDS) as HiddenKind[];

/** What is left over from work on a document, and is seldom meant to go out with it. */
export const DRAFT_KINDS: readonly (HiddenKind & PlaceKind)[] = [
  'comment',
  'tracked-deletion',
  'tracked-insertion',
  'hidden-slide',
  'hidden-sheet',
  'cropped-picture',
  'earlier-revision',
];

/** All that `--pack hidden-content` adds to a registry. */
export const HIDDEN_CONTENT_RULE: Rule = { id: 'hidden-content', names: [], hidden: DRAFT_KINDS };
