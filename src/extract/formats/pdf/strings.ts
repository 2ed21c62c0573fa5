import type { PlaceKind } from '../../places.ts';
import { BARRIER, TextBuilder } from '../../text-builder.ts';
import type { TextPiece } from '../../types.ts';
import { nameLabelOf } from '../office/place.ts';

interface StoredString {
  text: string;
  label: string;
  kind: PlaceKind;
  /** The number of its object, and where in the file that copy of the object stands. */
  num: number;
  offset: number;
}

const PIECE_BYTES = 1 << 20;

/** The strings of a file's objects. An incremental save adds a new copy of an object and leaves the old one. */
export class ObjectStrings {
  readonly #strings: StoredString[] = [];
  readonly #lastCopies = new Map<number, number>();
  #num = 0;
  #offset = 0;

  /** Begins the next object in the file. */
  open(num: number, offset: number): void {
    [this.#num, this.#offset] = [num, offset];
    this.#lastCopies.set(num, offset);
  }

  add(text: string, label: string, kind: PlaceKind): void {
    this.#strings.push({ text, label, kind, num: this.#num, offset: this.#offset });
  }

  /** A string that only an old copy holds belongs to an earlier revision. One that the last copy repeats is given once. */
  *pieces(): Iterable<TextPiece> {
    const isOld = ({ num, offset }: StoredString): boolean => this.#lastCopies.get(num) !== offset;
    const changed = new Set(this.#strings.filter(isOld).map(({ num }) => num));
    const keyOf = ({ num, text }: StoredString): string => `${num} ${text}`;
    const kept = new Set(this.#strings.filter((each) => changed.has(each.num) && !isOld(each)).map(keyOf));
    let builder = new TextBuilder();
    for (const each of this.#strings) {
      const { text, label, kind } = each;
      const nameLabel = nameLabelOf({ label, kind });
      if (nameLabel) builder.add(nameLabel, label, 'markup');
      if (!isOld(each) || kind === 'markup') builder.add(text, label, kind);
      else if (!kept.has(keyOf(each))) builder.add(text, `earlier revision, ${label}`, 'earlier-revision');
      builder.add(BARRIER, label, 'markup');
      if (builder.size < PIECE_BYTES) continue;
      yield builder.piece();
      builder = new TextBuilder();
    }
    yield builder.piece();
  }
}
