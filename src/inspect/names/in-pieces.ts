import type { View } from '../../extract/decode/index.ts';
import { owns, placeIn } from '../../extract/driver.ts';
import { describeTrail, kindOf, type PlaceKind, type Trail } from '../../extract/places.ts';
import { sectionAt } from '../../extract/text-builder.ts';
import type { TextPiece } from '../../extract/types.ts';
import { isInTag } from '../web-page.ts';
import { findAddresses } from './addresses.ts';
import { byteString, type OnName, type WrittenName } from './mention.ts';
import { findNamesInPath } from './paths.ts';
import { findProperNames } from './proper-names.ts';
import { findSignatures } from './signatures.ts';
import type { NameTally } from './tally.ts';

interface Mention {
  name: WrittenName;
  /** In the piece's own text. */
  from: number;
  to: number;
}

/** What a piece is, beyond what it says of itself. */
export interface Setting {
  trail: Trail;
  /** Text that a format or a program needs, and no author wrote. */
  isMarkup: boolean;
  isPage: boolean;
}

/** Markup names the makers of formats and fonts. Only a machine's name or a login gives something away there. */
const isPrivate = ({ kind }: WrittenName): boolean => kind === 'home-folder' || kind === 'internal-host';

/** Places where most words with a capital are a program's. */
const TECHNICAL = new Set<PlaceKind | undefined>(['internal-name', 'leftover']);

/**
 * Of mentions that overlap, the longest. Of equal ones the last found is kept: its view has had markup taken off, and so
 * shows its sentence better.
 */
function longestOf(mentions: Mention[]): Mention[] {
  const kept: Mention[] = [];
  for (const mention of mentions.sort((a, b) => a.from - b.from)) {
    const last = kept.at(-1);
    if (!last || mention.from >= last.to) kept.push(mention);
    else if (mention.to - mention.from >= last.to - last.from) kept[kept.length - 1] = mention;
  }
  return kept;
}

/** The names in one piece of text. It is read in every view, and each mention is counted once, in its longest reading. */
export class PieceNames {
  readonly #mentions: Mention[] = [];

  constructor(
    readonly piece: TextPiece,
    readonly text: Buffer,
    readonly setting: Setting,
  ) {}

  read(view: View): void {
    const { placeKind, sections } = this.piece;
    const onName: OnName = (name, from, to) => {
      this.#mentions.push({ name, from: view.origin(from), to: view.origin(to - 1) + 1 });
    };
    const text = byteString(view.text);
    findAddresses(text, onName);
    if (this.setting.isMarkup || (placeKind === 'markup' && !sections?.length)) return;
    if (placeKind === 'file-name') findNamesInPath(view.text.toString(), onName);
    else findProperNames(text, onName);
    if (view.via.length === 0) findSignatures(this.piece, view.text, onName);
  }

  addTo(tally: NameTally): void {
    const { piece } = this;
    const { trail, isMarkup } = this.setting;
    const kinds = new Map<PlaceKind | undefined, PlaceKind>();
    for (const { name, from } of longestOf(this.#mentions)) {
      const own = this.#kindAt(from);
      if (!owns(piece, from) || ((isMarkup || own === 'markup') && !isPrivate(name))) continue;
      const kind = kinds.get(own) ?? kindOf([...trail, { label: '', kind: own }]);
      kinds.set(own, kind);
      const placeOf = () => ({ path: '', location: describeTrail([...trail, placeIn(piece, from)]) });
      const isTechnical = TECHNICAL.has(own) || (own === 'file-name' && trail.length > 0);
      tally.add(isTechnical && !name.isDistinctive ? { ...name, isSure: false } : name, kind, placeOf);
    }
  }

  #kindAt(offset: number): PlaceKind | undefined {
    const { sections, placeKind } = this.piece;
    const kind = (sections && sectionAt(sections, offset)?.kind) ?? placeKind;
    if (kind) return kind;
    if (this.setting.isMarkup) return 'markup';
    return this.setting.isPage && isInTag(this.text, offset) ? 'alt-text-or-link' : undefined;
  }
}
