import {
  Binary,
  ContextAccess,
  type Expr,
  FunctionCall,
  Grouping,
  IndexAccess,
  Literal,
  Logical,
  Star,
  Unary,
} from '@actions/expressions/ast';
import { Lexer } from '@actions/expressions/lexer';
import { Parser } from '@actions/expressions/parser';

/** Whether something can happen. The order matters: `and` takes the least, and `or` the most. */
export const NO = 0;
const UNDECIDED = 1;
export const YES = 2;

/** Whether a condition can come out true, and whether it can come out false. */
export interface Truth {
  true: number;
  false: number;
}

export const known = (value: boolean): Truth => (value ? { true: YES, false: NO } : { true: NO, false: YES });
/** It depends on the event, the branch or an unrelated job, so either can happen. */
export const EITHER: Truth = { true: YES, false: YES };
/** It may depend on the gate in a way that the workflow does not show. */
export const OPAQUE: Truth = { true: UNDECIDED, false: UNDECIDED };

/** What a job's condition sees. */
export interface Situation {
  success: Truth;
  failure: Truth;
  cancelled: Truth;
  needs: readonly string[];
  /** Whether the result of a needed job is this one. */
  resultIs(job: string, result: string): Truth;
  /** Whether the gate can bear on what this job puts out. */
  followsGate(job: string): boolean;
}

const STATUS_FUNCTIONS = ['always', 'success', 'failure', 'cancelled'];
const CONTEXTS = [
  'github',
  'needs',
  'vars',
  'inputs',
  'env',
  'matrix',
  'strategy',
  'steps',
  'job',
  'runner',
  'secrets',
];

const not = (truth: Truth): Truth => ({ true: truth.false, false: truth.true });
const every = (truths: Truth[]): Truth => ({
  true: Math.min(YES, ...truths.map((truth) => truth.true)),
  false: Math.max(NO, ...truths.map((truth) => truth.false)),
});
const some = (truths: Truth[]): Truth => not(every(truths.map(not)));

const literalOf = (node: Expr | undefined): string | undefined =>
  node instanceof Literal ? node.literal.coerceString().toLowerCase() : undefined;

/** `needs.test.result` as its parts, in lower case, as GitHub compares them. A computed part is `?`. */
function pathOf(node: Expr | undefined): string[] {
  if (node instanceof ContextAccess) return [node.name.lexeme.toLowerCase()];
  if (!(node instanceof IndexAccess)) return [];
  return [...pathOf(node.expr), node.index instanceof Star ? '*' : (literalOf(node.index) ?? '?')];
}

function partsOf(node: Expr): Expr[] {
  if (node instanceof Logical || node instanceof FunctionCall) return node.args;
  if (node instanceof Binary) return [node.left, node.right];
  if (node instanceof Grouping) return [node.group];
  if (node instanceof IndexAccess) return pathOf(node)[0] === 'needs' ? [] : [node.expr, node.index];
  return node instanceof Unary ? [node.expr] : [];
}

const anyNode = (node: Expr, test: (node: Expr) => boolean): boolean =>
  test(node) || partsOf(node).some((part) => anyNode(part, test));
const functionOf = (node: Expr): string => (node instanceof FunctionCall ? node.functionName.lexeme.toLowerCase() : '');
const isStatus = (node: Expr): boolean => STATUS_FUNCTIONS.includes(functionOf(node));

/** Whether `needs.JOB.result`, or any of `needs.*.result`, is a literal result. */
function resultTest(
  subject: Expr | undefined,
  other: Expr | undefined,
  situation: Situation,
  allowsStar: boolean,
): Truth | undefined {
  const [context, job, field, ...rest] = pathOf(subject);
  const result = literalOf(other);
  if (
    context !== 'needs' ||
    field !== 'result' ||
    rest.length > 0 ||
    !result ||
    job === '?' ||
    (job === '*') !== allowsStar
  )
    return undefined;
  // A job that is not needed directly has no result here.
  const jobs = situation.needs.filter((need) => job === '*' || need.toLowerCase() === job);
  return some(jobs.map((need) => situation.resultIs(need, result)));
}

function truthOf(node: Expr, situation: Situation): Truth {
  if (node instanceof Grouping) return truthOf(node.group, situation);
  if (node instanceof Unary) return not(truthOf(node.expr, situation));
  if (node instanceof Literal)
    return known(!['', 'false', '0'].includes(node.token.lexeme.replace(/^(?:''|null)$/, '')));
  if (node instanceof Logical)
    return (node.operator.lexeme === '&&' ? every : some)(node.args.map((part) => truthOf(part, situation)));
  const name = functionOf(node);
  if (name === 'always') return known(true);
  if (name === 'success' || name === 'failure' || name === 'cancelled') return situation[name];

  const [left, right] = partsOf(node);
  const operator = node instanceof Binary ? node.operator.lexeme : name;
  const test = ['==', '!=', 'contains'].includes(operator)
    ? (resultTest(left, right, situation, operator === 'contains') ??
      (name ? undefined : resultTest(right, left, situation, false)))
    : undefined;
  if (test) return operator === '!=' ? not(test) : test;
  const dependsOnGate = anyNode(node, (part) => {
    const [context, job = '*'] = pathOf(part);
    const jobs = situation.needs.filter((need) => job === '*' || job === '?' || need.toLowerCase() === job);
    return isStatus(part) || (context === 'needs' && jobs.some(situation.followsGate));
  });
  return dependsOnGate ? OPAQUE : EITHER;
}

function parse(expression: string): Expr {
  const functions = STATUS_FUNCTIONS.map((name) => ({ name, minArgs: 0, maxArgs: 0 }));
  return new Parser(new Lexer(expression).lex().tokens, CONTEXTS, functions).parse();
}

/** Whether a job with this `if` can run. Without a status function, GitHub puts `success() &&` before it. */
export function canRun(condition: string | undefined, situation: Situation): number {
  if (!condition?.trim()) return situation.success.true;
  const embedded = Array.from(
    condition.matchAll(/\$\{\{((?:'[^']*'|[^'])*?)\}\}/g),
    ([, expression = '']) => expression,
  );
  // Any text beside ${{ }}, even the line break of a block scalar, makes the condition a string, which is always true.
  const isString = embedded.length > 0 && condition !== `\${{${embedded[0]}}}`;
  try {
    const nodes = (embedded.length > 0 ? embedded : [condition]).map(parse);
    const truth = isString ? known(true) : every(nodes.map((node) => truthOf(node, situation)));
    return nodes.some((node) => anyNode(node, isStatus)) ? truth.true : every([situation.success, truth]).true;
  } catch {
    return UNDECIDED;
  }
}
