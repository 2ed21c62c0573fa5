import { type AST, RegExpParser, visitRegExpAST } from '@eslint-community/regexpp';
import { RE2JS } from 're2js';

/** Gives the UTF-16 range of each match. */
export type Pattern = (text: string) => Iterable<[start: number, end: number]>;

/**
 * Compiles a registry pattern for RE2, which matches in linear time; ^ and $ match at each line. Throws what RE2
 * throws, which quotes the pattern.
 *
 * RE2 in JavaScript is slow, so it is shown only the lines on which a native expression finds a part that every match
 * must have. That part has no open repeats, so it too runs in linear time.
 */
export function compilePattern(source: string): Pattern {
  const expression = RE2JS.compile(RE2JS.translateRegExp(source), RE2JS.MULTILINE);
  function* matches(text: string, base: number): Iterable<[number, number]> {
    for (const matcher = expression.matcher(text); matcher.find(); ) {
      if (matcher.end() > matcher.start()) yield [base + matcher.start(), base + matcher.end()];
    }
  }
  const shortcut = shortcutFor(source);
  if (!shortcut) return (text) => matches(text, 0);
  return function* (text) {
    for (let from = 0; from < text.length; ) {
      shortcut.clue.lastIndex = from;
      const clue = shortcut.clue.exec(text);
      if (!clue) return;
      if (shortcut.spansLines) return yield* matches(text, 0);
      const start = text.lastIndexOf('\n', clue.index) + 1;
      from = text.indexOf('\n', clue.index) + 1 || text.length;
      yield* matches(text.slice(start, from), start);
    }
  };
}

type Atom = AST.Character | AST.CharacterClass | AST.CharacterSet;

const isAtom = (node: AST.Node): node is Atom => ['Character', 'CharacterClass', 'CharacterSet'].includes(node.type);

function shortcutFor(source: string): { clue: RegExp; spansLines: boolean } | undefined {
  const body = source.replace(/^\(\?i\)/, '');
  // Where the two dialects read the same characters differently, there is no shortcut.
  if (/\[:|\[\^?\]|\(\?[a-zA-Z-]/.test(body)) return undefined;
  let tree: AST.Pattern;
  try {
    tree = new RegExpParser().parsePattern(body, 0, body.length, { unicode: true });
  } catch {
    return undefined;
  }
  let spansLines = false;
  const check = (node: Atom): void => {
    const isWithinClass = node.parent.type === 'CharacterClass' || node.parent.type === 'CharacterClassRange';
    if (!isWithinClass && new RegExp(node.raw, 'u').test('\n')) spansLines = true;
  };
  visitRegExpAST(tree, { onCharacterEnter: check, onCharacterClassEnter: check, onCharacterSetEnter: check });
  const clue = clueOf(tree.alternatives);
  return clue.weight > 0 ? { clue: new RegExp(clue.source, body === source ? 'gu' : 'giu'), spansLines } : undefined;
}

interface Clue {
  source: string;
  /** Roughly how seldom it matches. */
  weight: number;
}

const NO_CLUE: Clue = { source: '', weight: 0 };

function clueOf(alternatives: readonly AST.Alternative[]): Clue {
  const clues = alternatives.map(({ elements }) => bestRun(elements));
  return {
    source: clues.map(({ source }) => source).join('|'),
    weight: Math.min(...clues.map(({ weight }) => weight)),
  };
}

/** The weightiest row of single characters, or the weightiest group, that every match of these elements holds. */
function bestRun(elements: readonly AST.Element[]): Clue {
  let best = NO_CLUE;
  let run = NO_CLUE;
  const offer = (clue: Clue): void => {
    if (clue.weight > best.weight) best = clue;
  };
  for (const element of elements) {
    const { min, max, element: node } = element.type === 'Quantifier' ? element : { min: 1, max: 1, element };
    // JavaScript's dot, \S and negated classes take fewer characters than RE2's.
    if (isAtom(node) && min > 0 && !/^\.|^\[\^|\\[SWDP]/.test(node.raw)) {
      const weight = min * (node.type === 'Character' ? 3 : 1);
      const part = { source: min > 1 ? `${node.raw}{${min}}` : node.raw, weight };
      run = { source: run.source + part.source, weight: run.weight + weight };
      offer(run);
      if (max > min) run = part;
    } else if (node.type !== 'Assertion') {
      if (min > 0 && (node.type === 'Group' || node.type === 'CapturingGroup')) offer(clueOf(node.alternatives));
      run = NO_CLUE;
    }
  }
  return best;
}
