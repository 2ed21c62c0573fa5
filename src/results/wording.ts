import { isSeen, type PlaceKind } from '../extract/places.ts';
import type { Rule } from '../registry/rule.ts';
import { type Mask, type Masked, ownWords, safe } from './masked.ts';
import { type FindingPlace, placeKindOf, type RawFinding } from './raw-finding.ts';

const EXTENSIONS = {
  word: /\.(?:do[ct][xm]?|rtf)$/i,
  excel: /\.xl[st][xmb]?$/i,
  powerpoint: /\.p(?:pt|ot|ps)[xm]?$/i,
  libreoffice: /\.f?o[dt][tspg]$/i,
  pdf: /\.pdf$/i,
  image: /\.(?:jpe?g|png|tiff?|webp|gif|heic|avif)$/i,
  sqlite: /\.(?:sqlite3?|db)$/i,
};

type FileType = keyof typeof EXTENSIONS;

/** The step that removes text from a kind of place: in any file, and in the types of file that have a better one. */
type Remedies = { any: string } & Partial<Record<FileType, string>>;

const AT_SOURCE = 'Remove it at the source and build again.';
const REWORD = 'Reword or delete it, and save again. Changes must not be tracked.';
const INSPECTOR = 'File > Info > Check for Issues > Inspect Document';
const inOffice = (remedy: string): Omit<Remedies, 'any'> => ({ word: remedy, excel: remedy, powerpoint: remedy });
const PERSONAL_INFORMATION = `Clear the property, or remove "Document Properties and Personal Information" with ${INSPECTOR}.`;
const DELETE_ANNOTATION = 'Delete the annotation in a PDF editor, then save a full copy: qpdf in.pdf out.pdf';
const FULL_COPY = 'Save a full copy, which drops what the file no longer uses: qpdf in.pdf out.pdf';

const REMEDIES: Record<PlaceKind, Remedies> = {
  body: {
    any: AT_SOURCE,
    ...inOffice(REWORD),
    libreoffice: REWORD,
    pdf: 'Reword it in the document that the PDF is made from, and export again.',
  },
  markup: { any: AT_SOURCE },
  'file-name': { any: 'Rename the file or folder; for a link, also what it leads to.' },
  picture: {
    any: 'Retake the picture, or paint over the text in an image editor. A shape laid on top removes nothing.',
  },
  comment: {
    any: 'Delete the comment.',
    word: 'Delete the comment, or all of them: Review > Delete > Delete All Comments in Document.',
    excel: `Delete the comment or note, or remove "Comments" with ${INSPECTOR}.`,
    powerpoint: `Delete the comment, or remove "Comments" with ${INSPECTOR}.`,
    pdf: DELETE_ANNOTATION,
  },
  'tracked-deletion': {
    any: 'Accept the tracked changes, and save again.',
    word: 'Accept the tracked changes: Review > Accept > Accept All Changes and Stop Tracking.',
    libreoffice: 'Accept the tracked changes: Edit > Track Changes > Accept All.',
  },
  'tracked-insertion': { any: 'Accept or reject this tracked change. If you accept it, reword what must not stay.' },
  reviewer: {
    any: 'Delete the comments and accept the tracked changes, which carry the names of their authors.',
    pdf: DELETE_ANNOTATION,
    ...inOffice(`Remove comments, revisions and personal information with ${INSPECTOR}.`),
  },
  'hidden-text': {
    any: 'Delete the hidden text in the source, and export again.',
    word: `Show it with Home > Show/Hide ¶ and delete it, or remove "Hidden Text" with ${INSPECTOR}.`,
    powerpoint: 'Find the object with Home > Arrange > Selection Pane, and delete it.',
  },
  'covered-text': { any: 'Delete the text itself in the source, and export again. Covering it removes nothing.' },
  'hidden-sheet': {
    any: 'Unhide the sheet and delete it.',
    excel: `Right-click a sheet tab > Unhide and delete the sheet, or remove "Hidden Worksheets" with ${INSPECTOR}.`,
  },
  'hidden-row': {
    any: 'Unhide the row or column and delete it.',
    excel: 'Select all, unhide with Home > Format > Hide & Unhide, and delete the row or column.',
  },
  'hidden-slide': { any: 'Delete the hidden slide. It shows greyed out in View > Slide Sorter.' },
  'speaker-notes': {
    any: 'Edit the notes under View > Notes.',
    powerpoint: `Edit the notes under View > Notes Page, or remove "Presentation Notes" with ${INSPECTOR}.`,
  },
  'chart-data': {
    any: 'Replace the chart or pivot table with a picture of it: cut it, then Paste Special > Picture.',
  },
  attachment: {
    any: 'Remove the attachment, or correct it and attach it again.',
    ...inOffice(
      'Delete the embedded object, or replace it with a picture of it: cut it, then Paste Special > Picture.',
    ),
    pdf: 'Remove the attachment: qpdf --list-attachments in.pdf, then qpdf --remove-attachment=KEY in.pdf out.pdf',
  },
  'cropped-picture': {
    any: 'Crop the picture in an image editor, and insert it again.',
    ...inOffice('Select the picture, then Picture Format > Compress Pictures > Delete cropped areas of pictures.'),
  },
  'earlier-revision': {
    any: 'Save a full copy under a new name, without earlier versions.',
    pdf: 'Save a full copy without earlier revisions: qpdf in.pdf out.pdf',
    libreoffice: 'Delete the saved versions under File > Versions.',
  },
  property: {
    any: 'Clear this property in the program that made the file.',
    ...inOffice(PERSONAL_INFORMATION),
    libreoffice: 'Clear it under File > Properties; Reset Properties there clears the authors.',
    pdf: 'Clear the properties, then drop their old copy: exiftool -all= -overwrite_original in.pdf && qpdf in.pdf out.pdf',
    image: 'Strip the metadata: exiftool -all= -CommonIFD0= -overwrite_original FILE',
  },
  'gps-position': { any: 'Remove the position: exiftool -gps:all= -xmp:geotag= -overwrite_original FILE' },
  'alt-text-or-link': {
    any: 'Edit the alternative text or the target of the link in the source, and build again.',
    ...inOffice('Right-click the picture or link, and change it under View Alt Text or Edit Hyperlink.'),
  },
  'internal-name': {
    any: 'Rename or delete what holds it: a style, theme, bookmark, shape, range, formula or script.',
    pdf: 'It is a setting or a name inside the PDF. Remove it in the source and export again, or print to a new PDF.',
  },
  leftover: {
    any: 'Save a fresh copy with Save As, or export again, which drops deleted data.',
    pdf: FULL_COPY,
    sqlite: 'Drop the deleted rows: sqlite3 FILE VACUUM',
  },
};

const REDACT =
  'Remove the text with a redaction tool and apply the redaction, or delete it in the source and export again.';
const IN_FIGURE =
  'It came with a picture or figure. Clear the properties of that file (exiftool -all=), and export again.';
const REWRITE =
  'Take it out of history before you push: amend or rebase, or rewrite with git-filter-repo (--filter-repo DIR). A later commit does not remove it.';

/** The type of the file that holds the hidden place: for text in an attachment, that is the file around it. */
function fileTypeOf({ path, trail }: FindingPlace): FileType | undefined {
  const hidden = trail.findIndex(({ kind }) => kind !== undefined && !isSeen(kind));
  const names = [path, ...trail.slice(0, hidden < 0 ? undefined : hidden).map(({ label }) => label)];
  const types = Object.keys(EXTENSIONS) as FileType[];
  return names.flatMap((name) => types.filter((type) => EXTENSIONS[type].test(name))).at(-1);
}

function remedyAt(place: FindingPlace): string {
  const [kind, type = 'any'] = [placeKindOf(place), fileTypeOf(place)];
  // ExifTool clears a PDF's own properties, and not those of what it includes.
  const isIncluded = /\bpicture \d/.test(place.trail.at(-1)?.label ?? '');
  if (kind === 'property' && type === 'pdf' && (isIncluded || place.spot.label.includes('PTEX.'))) return IN_FIGURE;
  return REMEDIES[kind][type] ?? REMEDIES[kind].any;
}

/** How to remove a finding. These are our own words alone. */
export function remedyOf({ rule, place }: Pick<RawFinding, 'rule' | 'place'>): string {
  if (rule === 'failed-redaction') return REDACT;
  const remedy = place.commit === undefined ? remedyAt(place) : REWRITE;
  return rule === 'secret' ? `Revoke it. ${remedy}` : remedy;
}

function describeHidden(kind: PlaceKind): string {
  return `a${/^[aeiou]/.test(kind) ? 'n' : ''} ${kind.replaceAll('-', ' ')}`;
}

/** What was found. SARIF fingerprints hold these words, so changing them reopens users' alerts. */
export function messageOf({ rule, place, detectors = [] }: RawFinding, rules: readonly Rule[], mask: Mask): Masked {
  if (rule === 'failed-redaction') return safe`text is blacked out but still there`;
  if (rule === 'hidden-content') return ownWords(`${describeHidden(placeKindOf(place))} is still in the file`);
  if (rule === 'secret') return safe`a credential (${mask(detectors.join(', '))})`;
  return rules[rule]?.pattern === undefined ? safe`a withheld name` : safe`text that matches a withheld pattern`;
}
