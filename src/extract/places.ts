/** Every kind of place in a file, and whether someone who opens the file in the usual way sees what stands there. */
const IS_SEEN = {
  body: true,
  /** The name of a file or folder, on disk or in an archive. */
  'file-name': true,
  /** Text that is read from pixels. */
  picture: true,
  comment: false,
  'tracked-deletion': false,
  'tracked-insertion': true,
  /** Who made a tracked change or wrote a comment. */
  reviewer: false,
  /** Text that is formatted as hidden, drawn invisibly, switched off with its layer, or placed off the page. */
  'hidden-text': false,
  /** Text under a shape or picture. */
  'covered-text': false,
  'hidden-sheet': false,
  /** A hidden row or column of a sheet. */
  'hidden-row': false,
  'hidden-slide': false,
  'speaker-notes': false,
  /** The workbook or cached values behind a chart or pivot table. */
  'chart-data': false,
  /** An attachment, or another embedded file. */
  attachment: false,
  /** The part of a picture that the document crops away. */
  'cropped-picture': false,
  'earlier-revision': false,
  /** A property that tells of people, organisations or machines: author, company, title, template path, camera owner. */
  property: false,
  'gps-position': false,
  /** Alternative text, or the target of a link. */
  'alt-text-or-link': false,
  /** A name or setting that an author chose and no page shows: of a style, theme, bookmark, shape or range. */
  'internal-name': false,
  /** Deleted or orphaned data that the file still holds. */
  leftover: false,
  /** The format's own markup, structure and stock notices, and raw bytes. */
  markup: false,
} as const;

export type PlaceKind = keyof typeof IS_SEEN;

/** A rectangle of a picture that its document does not show, in fractions of the stored picture from its top left. */
export interface HiddenArea {
  left: number;
  top: number;
  right: number;
  bottom: number;
  kind: 'cropped-picture' | 'covered-text';
}

export type TagSides = readonly [before: string, after: string];

/** One step on the way to some content. */
export interface Place {
  /** In an editor's words: "slide 3, speaker notes". It can hold a name, so it is masked before it is shown. */
  label: string;
  /** Absent where the step says nothing of what kind of content it leads to, as for an entry of an archive. */
  kind?: PlaceKind;
  /** For the value of an XML attribute: its tag on either side. Waivers stored by release 0.1.0 know a finding by it. */
  tagSides?: TagSides;
  /** On the step that leads to a picture. */
  hiddenAreas?: readonly HiddenArea[];
  /**
   * On the step into a named file that holds a gap, once all of that file has been read: the digest of its bytes. A
   * waiver that names it covers the gaps with this step on their trail.
   */
  sha256?: string;
}

/** The steps from the file on disk to a place inside it, outermost first. */
export type Trail = readonly Place[];

export function isSeen(kind: PlaceKind): boolean {
  return IS_SEEN[kind];
}

/** The kind of a whole trail. Body text in an attachment is not seen, so the outermost hidden step decides. */
export function kindOf(trail: Trail): PlaceKind {
  const kinds = trail.flatMap(({ kind }) => kind ?? []);
  const innermost = kinds.at(-1) ?? 'body';
  // The raw XML and style names of an attachment are not its content.
  if (innermost === 'markup' || innermost === 'internal-name') return innermost;
  return kinds.find((kind) => !IS_SEEN[kind]) ?? innermost;
}

export function describeTrail(trail: Trail): string {
  return trail.flatMap(({ label }) => label || []).join(' > ');
}
