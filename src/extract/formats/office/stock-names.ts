// The names that office programs give to things by themselves. They say nothing of the author or a client.

/** What programs write for a property or an author that nobody has set. */
export const UNSET =
  /^(Normal(\.dot\w?)?|\d+\.0000|On-screen Show.*|Widescreen|Calc|Microsoft(( Office)? User| account|-Konto)|PowerPoint Presentation|\(?(untitled|anonymous|unspecified|unknown)\)?;?)$/i;

const wordSet = (words: string): Set<string> => new Set(words.split(/\s+/));

/** The words of built-in styles, themes and slide layouts, in English. */
const STYLE_WORDS = wordSet(`accent address anchor and annotation arrow background bad balloon bibliography blank block
  body book bullet bullets calculation caption card cell char characters check closing colorful comma comment comparison
  contents content continue currency dark date default document drawing emphasis end endnote envelope error explanatory
  figure filled first followed font footer footnote frame general good graphic graphics grid hanging header heading hyperlink
  illustration indent index input intense internet label left libre light line linked link list map master medium name
  neutral no normal note notes num number numbering object objects of office only outline output page paragraph percent
  picture placeholder plain preformatted quotations quote reference result return right salutation section shading
  shapes signature slide source spacing standard status strong style subject subtitle subtle symbol symbols table text
  theme title toc total two vertical visited warning web with without ww`);

/** The further words of a new shape's name, such as "Arrow: Chevron 5". */
const SHAPE_WORDS = wordSet(`arc auto bent box brace bracket callout can chart chevron circle cloud connector corner
  corners cross cube curved decision diagram diamond donut down elbow flowchart freeform google group heart hexagon image
  isosceles moon oval pentagon process rectangle ribbon stage rounded shape sheet star straight sun triangle up wave`);

const wordsOf = (name: string): string[] => name.match(/\p{Lu}?\p{Ll}{2,}|\p{L}{2,}/gu) ?? [];

/** Whether a program, and not an author, chose this name of a style, theme, layout, shape or sheet. */
export function isStockName(name: string): boolean {
  const isNumbered = /\d$/.test(name);
  return wordsOf(name)
    .map((word) => word.toLowerCase())
    .every((word) => STYLE_WORDS.has(word) || (isNumbered && SHAPE_WORDS.has(word)));
}

/** The prompts in the placeholders of a slide master or layout. */
export const PROMPT = /^(Click (icon )?to (edit|add) [\w ]+|Edit Master [\w ]+|\w+ (outline )?level|\W*)$/i;
