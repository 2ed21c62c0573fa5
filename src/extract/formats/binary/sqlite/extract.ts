import { isUtf8 } from 'node:buffer';
import { readOpaque } from '../../../bytes/opaque.ts';
import { hasSignature } from '../../../bytes/signature.ts';
import { piecesOf, stringsOf } from '../../../bytes/strings.ts';
import type { TextRun } from '../../../bytes/text-runs.ts';
import { readUndeclared } from '../../../charsets.ts';
import { TextBuilder } from '../../../text-builder.ts';
import type { ExtractContext, GapPiece, InputFile, Piece } from '../../../types.ts';
import { Database, type Row } from './database.ts';
import { deletedValues } from './deleted.ts';
import { decode, type Encoding, type Field, integerOf, isBlobType, isTextType } from './record.ts';

const PIECE_BYTES = 1 << 20;

/** A blob this small is a key or a digest, and has no room for a file. */
const SMALL_BLOB = 64;

/** Where full-text and spatial indexes keep their own structures. */
const SHADOW_TABLE = /_(?:data|idx|docsize|segments|segdir|stat|node)$|^sqlite_stat/;

/** The pages of a deleted blob lose their order, so what was compressed in it cannot be expanded. */
const DELETED_NOISE = { blocks: 1, remedy: 'Run VACUUM on the database.' };

/** A full-text index stores each word without the letters that it shares with the one before. This kind has no table. */
const CONTENTLESS = /\busing\s+fts\d.*\bcontent\s*=\s*(?:''|"")/is;
const CONTENTLESS_GAP: GapPiece = {
  kind: 'gap',
  reason: 'unsupported',
  detail: 'the words of a contentless full-text index are not read',
  remedy: 'Check the text that was indexed, then waive it (--suggest-waivers).',
};

interface Tree {
  root: number;
  place: string;
  columns: string[];
  /** An index repeats the values of its table. */
  isIndex?: boolean;
  isShadow?: boolean;
}

/** Reads a database, or a journal or write-ahead log, which holds copies of its pages. */
export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  const bytes = await source.bytes();
  if (!hasSignature(bytes, 'SQLite')) {
    const remedy = 'Open and close its database, which takes in the changes and removes this file.';
    yield { kind: 'gap', reason: 'unsupported', detail: "a database's journal is read only as strings", remedy };
    yield { kind: 'account', totals: { parts: 0 } };
    return yield* stringsOf(bytes, context);
  }

  const database = new Database(bytes);
  const schema = [...database.rows(1)];
  yield* readRows(schema, { root: 1, place: 'schema', columns: [] }, database.encoding, context);
  // The parts are its tables and indexes. Bytes that none of their rows holds are read as deleted data.
  const trees = treesOf(schema, database.encoding);
  yield { kind: 'account', totals: { parts: trees.length } };
  for (const [index, tree] of trees.entries()) {
    yield* readRows(database.rows(tree.root), tree, database.encoding, context);
    yield { kind: 'account', covers: { parts: [[index, index + 1]] } };
  }
  if (schema.some(({ fields }) => fields[4] && CONTENTLESS.test(decode(fields[4].bytes, database.encoding))))
    yield CONTENTLESS_GAP;
  if (database.isDamaged)
    yield { kind: 'gap', reason: 'malformed', detail: 'some pages of the database are damaged or missing' };
  yield* readResidue(database, context);
}

function treesOf(schema: Row[], encoding: Encoding): Tree[] {
  const entries = schema.map(({ fields }) => {
    const [type = '', name = '', , , sql = ''] = fields.map((field) => decode(field.bytes, encoding));
    return { type, name, sql, root: Number((fields[3] && integerOf(fields[3])) ?? 0) };
  });
  const virtual = new Set(entries.filter(({ root }) => root === 0).map(({ name }) => name));
  return entries
    .filter(({ root }) => root > 0)
    .map(({ type, name, sql, root }) => ({
      root,
      place: `${type} ${name}`,
      columns: type === 'table' ? columnsOf(sql) : [],
      isIndex: type === 'index',
      isShadow: SHADOW_TABLE.test(name) && (name.startsWith('sqlite_') || virtual.has(name.replace(SHADOW_TABLE, ''))),
    }));
}

/** For locations only. Where rows are not stored in the order of their columns, these go by number. */
function columnsOf(sql: string): string[] {
  if (sql.length > 1 << 16 || /\bwithout\s+rowid\b|\bas\s*\(|--|\/\*/i.test(sql)) return [];
  const list = sql.slice(sql.indexOf('(') + 1).replace(/\([^()]*\)|'[^']*'/g, '');
  return list.split(',').map((column) => /^\s*(?:["`[]([^"`\]]*)|([^\s()]+))/.exec(column)?.slice(1).join('') ?? '');
}

function* readRows(rows: Iterable<Row>, tree: Tree, encoding: Encoding, { scripts }: ExtractContext): Iterable<Piece> {
  const textOf = (field: Field): string | undefined => {
    if (!isTextType(field.type)) return integerOf(field)?.toString();
    return encoding === 'utf8' && !isUtf8(field.bytes)
      ? readUndeclared(field.bytes, scripts)
      : decode(field.bytes, encoding);
  };
  let builder = new TextBuilder();
  let count = 0;
  for (const { id, fields } of rows) {
    count++;
    for (const [index, field] of fields.entries()) {
      if (field.bytes.length === 0) continue;
      const place = `${tree.place}, row ${id ?? count}, column ${tree.columns[index] || index + 1}`;
      // Programs store binary data as text too, and only a blob's format can read that.
      if (isBlobType(field.type) || (isTextType(field.type) && encoding === 'utf8' && field.bytes.includes(0))) {
        const fallback = tree.isShadow || field.bytes.length <= SMALL_BLOB ? 'strings' : undefined;
        yield { kind: 'child', place, content: field.bytes, fallback, secondaryReading: tree.isIndex };
        continue;
      }
      const text = textOf(field);
      if (text) builder.add(`${text}\t`, place);
    }
    if (builder.size < PIECE_BYTES) continue;
    yield { ...builder.piece(), secondaryReading: tree.isIndex };
    builder = new TextBuilder();
  }
  yield { ...builder.piece(), secondaryReading: tree.isIndex };
}

async function* readResidue({ residue, pageSize, encoding }: Database, context: ExtractContext): AsyncIterable<Piece> {
  const place = 'deleted data (VACUUM removes it)';
  function* runs(): Iterable<TextRun> {
    for (let base = 0; base < residue.length; base += pageSize)
      yield* deletedValues(residue.subarray(base, base + pageSize), base, encoding);
  }
  for (const piece of piecesOf(runs())) yield { ...piece, place, secondaryReading: true };
  for await (const piece of readOpaque(residue, context, { secondaryReading: true, refuseNoise: DELETED_NOISE }))
    yield { ...piece, place: piece.place ? `${place}, ${piece.place}` : place };
}
