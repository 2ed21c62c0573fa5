import { type AST, parseRegExpLiteral } from '@eslint-community/regexpp';

const PLAIN = [...'x0 -X\n'];

function exampleOfNode(node: AST.Element | AST.Pattern, flags: string): string {
  switch (node.type) {
    case 'Pattern':
    case 'Group':
    case 'CapturingGroup':
      return (node.alternatives[0]?.elements ?? []).map((element) => exampleOfNode(element, flags)).join('');
    case 'Character':
      return String.fromCodePoint(node.value);
    case 'Quantifier':
      return exampleOfNode(node.element, flags).repeat(Math.min(node.min, 1000));
    case 'CharacterClass':
    case 'CharacterSet':
      return [...PLAIN, ...node.raw].find((character) => character.search(new RegExp(node.raw, flags)) === 0) ?? '';
    default:
      return '';
  }
}

/** A text that the pattern matches on a line of its own, if the obvious one does. */
export function exampleOf(pattern: RegExp): string | undefined {
  const example = exampleOfNode(parseRegExpLiteral(pattern).pattern, pattern.flags);
  return example !== '' && `\n${example}\n`.search(pattern) >= 0 ? example : undefined;
}
