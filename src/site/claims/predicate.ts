import * as z from 'zod/mini';
import type { CodeBlock } from '../pages/page.ts';
import type { Fault } from '../prove/scratch.ts';
import { userPattern } from '../words.ts';
import type { SourceTree } from './source.ts';
import { type Captures, fill, patternOfValue } from './template.ts';

export interface Context {
  source: SourceTree;
  captures: Captures;
  /** The code block that follows the claim's sentence in its section. */
  block?: CodeBlock;
  env: NodeJS.ProcessEnv;
}

export type Outcome =
  | { holds: true; narrowing?: string }
  | {
      holds: false;
      /** What the source shows, to follow "the page says this, but". */
      shows: string;
      /** The values that would make the sentence true. */
      corrections?: Captures;
      /** The text that the code block should have. */
      blockText?: string;
    };

export const HOLDS: Outcome = { holds: true };

export interface InventedFault extends Fault {
  /** The gap that also counts as catching it, such as `no-match` when the fault deletes a glob's only file. */
  gap?: string;
}

export interface Predicate<Schema extends z.ZodMiniObject = z.ZodMiniObject> {
  /** The key that marks this predicate in a claims file. */
  key: string;
  schema: Schema;
  /** Throws a refusal when it cannot tell. That is a gap of the claim, never a pass. */
  evaluate(spec: z.output<Schema>, context: Context): Outcome | Promise<Outcome>;
  /** Edits, each of which should make it false. It holds when this is called. */
  invent?(spec: z.output<Schema>, context: Context): InventedFault[] | Promise<InventedFault[]>;
  /** The captures that it reads as numbers. */
  amounts?(spec: z.output<Schema>): (string | undefined)[];
}

export const definePredicate = <Schema extends z.ZodMiniObject>(predicate: Predicate<Schema>): Predicate<Schema> =>
  predicate;

/** Claims files are read as text, so that `1.10` stays what was typed. Editors and the library may give other scalars. */
export const scalar = z.pipe(
  z.union(
    [z.string().check(z.minLength(1)), z.number(), z.boolean()],
    'must be one value; put it in quotes if it starts with {',
  ),
  z.transform(String),
);

export const scalars = z.pipe(
  z.union(
    [scalar, z.array(scalar).check(z.minLength(1))],
    'must be a value or a list; put it in quotes if it starts with {',
  ),
  z.transform((value): string[] => [value].flat()),
);

/** A switch in a claims file. */
export const flag = z.optional(z.union([z.boolean(), z.enum(['true', 'false'])], 'must be true or false'));

export interface CaseOption {
  ignoreCase?: z.output<typeof flag>;
}

export const withCase = (pattern: RegExp, { ignoreCase }: CaseOption): RegExp =>
  String(ignoreCase) === 'true' ? new RegExp(pattern, `${pattern.flags}i`) : pattern;

export const filledPattern = (pattern: string, captures: Captures, option: CaseOption): RegExp =>
  withCase(userPattern(fill(pattern, captures, patternOfValue)), option);

export const rewrite = (description: string, path: string, change: (text: string) => string): Fault => ({
  description,
  edits: [{ path, change }],
});
