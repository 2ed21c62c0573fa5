import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import type * as z from 'zod/mini';
import { Refusal } from '../refusal.ts';

export interface YamlSource {
  /** What to call the file in a message, such as "leak-sweep.yaml" or "registry 1". */
  label: string;
  /** The reason of the refusal. */
  reason: string;
  /** Read every scalar as text, so that the name `007` or `No` stays what was typed. */
  textOnly?: boolean;
}

const SYNTAX: Record<string, string> = {
  TAB_AS_INDENT: 'a tab is used to indent; YAML takes spaces only',
  DUPLICATE_KEY: 'a key is repeated',
  BAD_DQ_ESCAPE: 'a backslash stands in double quotes; use single quotes',
  MISSING_CHAR: 'a closing quote, bracket or separator is missing',
  BAD_INDENT: 'the indentation does not line up',
  BLOCK_AS_IMPLICIT_KEY: 'a value holds ": " or is indented too far; put it in quotes or line it up',
  MULTIPLE_DOCS: 'the file holds more than one YAML document',
};

/** Parses and validates a file that users type. A refusal gives lines and causes, and never quotes the file. */
export function parseYaml<Schema extends z.ZodMiniType>(
  text: string,
  schema: Schema,
  source: YamlSource,
): z.output<Schema> {
  return parseYamlWithLines(text, schema, source).data;
}

/** As `parseYaml`, with the line of each value for later messages. */
export function parseYamlWithLines<Schema extends z.ZodMiniType>(
  text: string,
  schema: Schema,
  source: YamlSource,
): { data: z.output<Schema>; lineOf(path: PropertyKey[]): number } {
  const lineCounter = new LineCounter();
  const document = parseDocument(asTyped(text), {
    lineCounter,
    prettyErrors: false,
    schema: source.textOnly ? 'failsafe' : 'core',
  });
  const refuse = (problems: { offset: number; cause: string }[]): Refusal => {
    const lines = problems
      .slice(0, 10)
      .map(({ offset, cause }) => `line ${lineCounter.linePos(offset).line || 1}: ${cause}`);
    return new Refusal(source.reason, `${source.label} is not valid: ${lines.join('; ')}`, 'Correct it and run again.');
  };

  const [broken] = document.errors;
  if (broken) throw refuse([{ offset: broken.pos[0], cause: SYNTAX[broken.code] ?? `broken YAML (${broken.code})` }]);
  let data: unknown;
  try {
    data = document.toJS() ?? {};
  } catch {
    throw refuse([{ offset: 0, cause: 'a value starts with * and is no usable alias; put it in quotes' }]);
  }
  const result = schema.safeParse(data);
  const lineOf = (path: PropertyKey[]): number => lineCounter.linePos(offsetOf(document, path)).line;
  if (result.success) return { data: result.data, lineOf };
  throw refuse(
    result.error.issues.map((issue) => ({
      offset: offsetOf(document, issue.path, 'keys' in issue ? issue.keys[0] : undefined),
      cause: describe(issue, keysAt(schema, issue.path)),
    })),
  );
}

/** Old Mac line ends, and the no-break spaces that come with text pasted from a page or a chat. */
function asTyped(text: string): string {
  return text
    .replace(/\r(?!\n)/g, '\n')
    .replace(/^[ \u00a0-]*(?:\w+:\u00a0)?/gm, (lead) => lead.replaceAll('\u00a0', ' '));
}

function offsetOf(document: Document, path: PropertyKey[], unknownKey?: string): number {
  for (let length = path.length; length >= 0; length--) {
    const node = document.getIn(path.slice(0, length), true);
    if (unknownKey !== undefined && isMap(node)) {
      const key = node.items.map((item) => item.key).find((key) => isScalar(key) && key.value === unknownKey);
      if (isNode(key) && key.range) return key.range[0];
    }
    if (isNode(node) && node.range) return node.range[0];
  }
  return 0;
}

const TYPES: Record<string, string> = {
  string: 'text',
  array: 'a list',
  object: 'a set of keys',
  int: 'a whole number',
};

/** The keys that a schema allows at a path, where it has just one set of them there. */
function keysAt(schema: z.core.$ZodType | undefined, path: readonly PropertyKey[]): string[] {
  const { innerType, element, shape } = (schema?._zod.def ?? {}) as {
    innerType?: z.core.$ZodType;
    element?: z.core.$ZodType;
    shape?: z.core.$ZodShape;
  };
  if (innerType) return keysAt(innerType, path);
  if (!schema || path.length === 0) return Object.keys(shape ?? {});
  return keysAt(element ?? shape?.[String(path[0])], path.slice(1));
}

function describe(issue: z.core.$ZodIssue, keys: readonly string[]): string {
  const field = issue.path.findLast((step) => typeof step === 'string');
  const subject =
    field === undefined ? 'the file' : typeof issue.path.at(-1) === 'number' ? `an entry of ${field}` : field;
  const allowed = keys.length > 0 ? ` (the keys are ${keys.join(', ')})` : '';
  switch (issue.code) {
    case 'unrecognized_keys':
      return `${subject} has an unknown key${allowed}`;
    case 'invalid_type':
      return `${subject} must be ${TYPES[issue.expected] ?? `a ${issue.expected}`}${allowed}`;
    case 'invalid_value':
      return `${subject} must be one of ${issue.values.join(', ')}`;
    case 'too_small':
      return issue.origin === 'number' ? `${subject} is too small` : `${subject} must not be empty`;
    default:
      return issue.message === 'Invalid input' ? `${subject} has the wrong form` : issue.message;
  }
}
