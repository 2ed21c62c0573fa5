import type { View } from '../../extract/decode/index.ts';
import { owns, placeIn } from '../../extract/driver.ts';
import { describeTrail, kindOf, type PlaceKind, type Trail } from '../../extract/places.ts';
import { sectionAt } from '../../extract/text-builder.ts';
import type { Section, TextPiece } from '../../extract/types.ts';
import { excerptOf } from '../../results/excerpt.ts';
import { tagStartAt } from '../web-page.ts';
import { findAddresses } from './addresses.ts';
import { findNamesInFields } from './fields.ts';
import { confirmListEntries } from './lists.ts';
import { byteString, decoded, type Mention, type OnName, type WrittenName } from './mention.ts';
import { findNamesInPath } from './paths.ts';
import { findProperNames } from './proper-names.ts';
import type { NameTally } from './tally.ts';

export interface PieceContext {
  trail: Trail;
  /** The piece comes from a program or a font, and no author wrote it. */
  isMachineText: boolean;
  /** Set if the piece is a web page. */
  unseenParts?: readonly Section[];
  excerpts: boolean;
}

/** Markup names the makers of formats and fonts. Only a machine's name or a login gives something away there. */
const isPrivate = ({ kind }: WrittenName): boolean => kind === 'home-folder' || kind === 'internal-host';

/** Places where most words with a capital are a program's keys and codes, or initials. */
const TECHNICAL = new Set<PlaceKind>(['internal-name', 'leftover', 'markup', 'reviewer']);

const SURROUNDING_BYTES = 200;

/** A name within its line. The next line may be another cell or field. */
function quote(text: string, from: number, to: number): ReturnType<typeof excerptOf> {
  const lines = (start: number, end: number): string[] =>
    decoded(text.slice(start, end)).replaceAll('\ufffd', '').split('\n');
  const before = lines(Math.max(0, from - SURROUNDING_BYTES), from).at(-1) ?? '';
  const [after = ''] = lines(to, to + SURROUNDING_BYTES);
  return excerptOf({ before, matched: decoded(text.slice(from, to)), after });
}

/**
 * Keeps the longest of mentions that overlap. Of equal ones it keeps the last found, whose view has had its markup
 * taken off and so shows the sentence better. A home folder keeps its first reading, since later views take the
 * backslash after it for an escape.
 */
function longestOf(mentions: Mention[]): Mention[] {
  const kept: Mention[] = [];
  for (const mention of mentions.sort((a, b) => a.from - b.from)) {
    const last = kept.at(-1);
    if (!last || mention.from >= last.to) kept.push(mention);
    else if (mention.to - mention.from >= last.to - last.from && last.name.kind !== 'home-folder')
      kept[kept.length - 1] = mention;
  }
  return kept;
}

/** The names in one piece of text. It is read in every view, and each mention is counted once. */
export class PieceNames {
  readonly #mentions: Mention[] = [];
  /** The piece lies within a part of a file that is the format's own, such as a colour profile. */
  readonly #isInMarkup: boolean;

  /** `text` is the piece's own text, as a byte string. */
  constructor(
    readonly piece: TextPiece,
    readonly text: string,
    readonly context: PieceContext,
  ) {
    this.#isInMarkup =
      context.isMachineText || kindOf([...context.trail, { label: '', kind: piece.placeKind }]) === 'markup';
  }

  read(view: View): void {
    // This view joins strings that the others have one by one, and would run their names together.
    if (view.via.includes('JSON records')) return;
    const { piece, context } = this;
    const text = view.via.length === 0 ? this.text : byteString(view.text);
    const isDecodedData = view.via.includes('base64');
    const onName: OnName = (name, from, to) => {
      // Text that only looks like base64 decodes to a few letters by chance.
      if (isDecodedData && to - from < 7 && text[from - 1] !== ' ' && text[to] !== ' ') return;
      const mention: Mention = { name, from: view.origin(from), to: view.origin(to - 1) + 1 };
      if (context.excerpts) mention.quote = () => quote(text, from, to);
      this.#mentions.push(mention);
    };
    findAddresses(text, onName);
    if (context.isMachineText || (this.#isInMarkup && !piece.sections?.length)) return;
    if (piece.placeKind === 'file-name') findNamesInPath(text, onName);
    else findProperNames(text, onName);
    if (view.via.length === 0) findNamesInFields(piece, view.text, onName);
  }

  addTo(tally: NameTally): void {
    const { piece } = this;
    const { trail, isMachineText, unseenParts } = this.context;
    /** The kind of the whole trail, by the kind of its last step. */
    const kinds = new Map<PlaceKind | undefined, PlaceKind>();
    const mentions = longestOf(this.#mentions);
    confirmListEntries(mentions, this.text, piece);
    for (const { name, from, quote } of mentions) {
      if (!owns(piece, from)) continue;
      const own = this.#kindAt(from);
      const kind = kinds.get(own) ?? kindOf([...trail, { label: '', kind: own }]);
      kinds.set(own, kind);
      // An author does write the scripts of a page.
      const isFormatsOwn = isMachineText || (kind === 'markup' && (this.#isInMarkup || !unseenParts));
      if (isFormatsOwn && !isPrivate(name)) continue;
      const isTechnical = TECHNICAL.has(own ?? kind) || (own === 'file-name' && trail.length > 0);
      const placeOf = () => ({ path: '', location: describeTrail([...trail, placeIn(piece, from)]), ...quote?.() });
      tally.add(isTechnical && !name.isDistinctive ? { ...name, isSure: false } : name, kind, placeOf);
    }
  }

  #kindAt(offset: number): PlaceKind | undefined {
    const { isMachineText, unseenParts } = this.context;
    const kind = sectionAt(unseenParts ?? this.piece.sections ?? [], offset)?.kind ?? this.piece.placeKind;
    if (kind) return kind;
    if (isMachineText) return 'markup';
    return unseenParts && tagStartAt(this.text, offset) >= 0 ? 'alt-text-or-link' : undefined;
  }
}
